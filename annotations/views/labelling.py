"""The annotators' pages."""

import time
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotations import judging, queue
from annotations.access import Access, project_view
from annotations.forms.pairs import LabelForm
from annotations.models import Answer, Kind, Pair, Role
from annotations.views.common import count_up_to, page_of, report_form_errors, rough
from annotations.views.showing import shown

# labels.js sends this header: "now" when it wants the next pair in return, and "late" when it does not.
OUTBOX = "X-Outbox"
GONE = "That pair is gone: a new search replaced it, or its text was removed."
MOST_SHOWN_WAITING = 200


@project_view(Role.ANNOTATOR)
def next_pair(request: HttpRequest, access: Access) -> HttpResponse:
    if pair_id := queue.claim_next(access.project, access.user):
        return redirect("label", access.project.pk, pair_id)
    return _done_page(request, access)


@never_cache
@login_not_required
def label_pair(request: HttpRequest, project_id: int, pair_id: int) -> HttpResponseBase:
    """It does its own login check, so that a label which arrives after the login expired is not dropped."""
    if request.user.is_authenticated:
        return _label_pair(request, project_id, pair_id=pair_id)
    if OUTBOX in request.headers:
        return HttpResponse(status=401)
    if request.method == "POST" and (form := LabelForm(request.POST)).is_valid():
        kept = {"path": request.path, "user": request.POST.get("user", "")[:150], "at": time.time()}
        request.session["unsent"] = {**form.cleaned_data, **kept}
        messages.info(request, "Your login has expired. Your label is kept, and is stored when you log in again.")
    return redirect_to_login(request.path)


@project_view(Role.ANNOTATOR)
def _label_pair(request: HttpRequest, access: Access, pair_id: int) -> HttpResponse:
    unsent, outbox = request.session.get("unsent", {}), request.headers.get(OUTBOX)
    try:
        if request.method == "POST":
            if not _store(request, access, pair_id, request.POST):
                return HttpResponse(status=400) if outbox else redirect(request.path)
        elif (unsent.get("path"), unsent.get("user")) == (request.path, access.user.username):
            _store(request, access, pair_id, request.session.pop("unsent") | {"age": time.time() - unsent["at"]})
            messages.success(request, "The label that was kept is now stored.")
        else:
            return _pair_page(request, access, pair_id)
    except Pair.DoesNotExist:
        messages.error(request, GONE)
        if outbox == "late":
            return HttpResponse(status=410)
    if outbox != "now":
        return HttpResponse(status=204) if outbox else redirect("annotate", access.project.pk)
    following = queue.claim_next(access.project, access.user)
    return _pair_page(request, access, following) if following else _done_page(request, access)


def _store(request: HttpRequest, access: Access, pair_id: int, data: Mapping[str, Any]) -> bool:
    form = LabelForm(data)
    # Someone else may have logged in, in another tab, since the page was shown.
    if data.get("user", access.user.username) != access.user.username:
        messages.error(
            request, f"That label was not stored: it was given as {data['user']}, and you are {access.user}."
        )
        return False
    if not form.is_valid():
        report_form_errors(request, form)
        return False
    age = form.cleaned_data.pop("age")
    made_at = timezone.now() - timedelta(seconds=age) if age else None
    pair = access.project.pairs.only("pk", "project").get(pk=pair_id)
    judging.set_label(pair, access.user, made_at=made_at, **form.cleaned_data)
    return True


def _pair_page(request: HttpRequest, access: Access, pair_id: int) -> HttpResponse:
    pair = Pair.objects.with_texts().get(project=access.project, pk=pair_id)
    labels = list(pair.labels.select_related("user"))
    return access.render(
        request,
        "labelling/pair.html",
        **shown(request, pair),
        address=reverse("label", args=[access.project.pk, pair.pk]),
        mine=next((label for label in labels if label.user == access.user), None),
        others=[] if access.project.is_blind else [label for label in labels if label.user != access.user],
        kinds=Kind.choices,
        last=judging.last_undoable(access.project, access.user),
        waiting=rough(
            queue.waiting(access.project, access.user).values("pk")[: MOST_SHOWN_WAITING + 1].count(),
            MOST_SHOWN_WAITING,
        ),
    )


def _done_page(request: HttpRequest, access: Access) -> HttpResponse:
    project, user = access.project, access.user
    return access.render(
        request,
        "labelling/done.html",
        address=reverse("annotate", args=[project.pk]),
        has_pairs=project.pairs.exists(),
        others_hold_some=queue.waiting(project, user).exists(),
        skipped=count_up_to(queue.skipped(project, user)),
        last=judging.last_undoable(project, user),
    )


@require_POST
@project_view(Role.ANNOTATOR)
def undo(request: HttpRequest, access: Access, event_id: int) -> HttpResponse:
    event = get_object_or_404(access.project.events, pk=event_id, user=access.user, pair__isnull=False)
    judging.undo(event)
    queue.claim(access.project, access.user, event.pair_id or 0)
    return redirect("label", access.project.pk, event.pair_id)


@require_POST
@project_view(Role.ANNOTATOR)
def bring_back_skipped(request: HttpRequest, access: Access) -> HttpResponse:
    queue.skipped(access.project, access.user).delete()
    return redirect("annotate", access.project.pk)


@project_view(Role.ANNOTATOR)
def my_labels(request: HttpRequest, access: Access) -> HttpResponse:
    labels = access.project.labels.filter(user=access.user).order_by("-updated_at")
    if (answer := request.GET.get("answer")) in Answer.values:
        labels = labels.filter(answer=answer)
    page = page_of(request, labels.prefetch_related(Prefetch("pair", Pair.objects.listed())))
    return access.render(request, "labelling/mine.html", page=page, answers=Answer.choices, chosen=answer)
