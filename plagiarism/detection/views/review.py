"""Where reviewers confirm or reject detections."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from annotations import judging
from annotations.access import Access, project_view
from annotations.forms import DecisionForm
from annotations.models import Event, Pair, Role
from annotations.views.common import page_of, posted, surroundings
from plagiarism.detection.filters import DetectionFilter


@project_view(Role.REVIEWER)
def detection_list(request: HttpRequest, access: Access) -> HttpResponse:
    filters = DetectionFilter(access.project, request.GET)
    return access.render(request, "review/list.html", filters=filters, page=page_of(request, filters.pairs()))


@project_view(Role.REVIEWER)
def detection_detail(request: HttpRequest, access: Access, pair_id: int) -> HttpResponse:
    pairs = Pair.objects.with_texts().select_related("detection", "decision__user")
    pair = get_object_or_404(pairs, project=access.project, pk=pair_id, detection__isnull=False)
    form = DecisionForm(posted(request))
    if form.is_valid():
        try:
            judging.set_decision(pair, access.user, **form.cleaned_data)
        except Pair.DoesNotExist:
            raise Http404 from None
        return _onwards(request, access, pair, form.cleaned_data["outcome"])
    history = pair.events.select_related("user").order_by("pk")
    return access.render(
        request, "review/detail.html", pair=pair, around=surroundings(pair), form=form, history=history
    )


def _onwards(request: HttpRequest, access: Access, pair: Pair, outcome: str) -> HttpResponse:
    """To the best detection that is still open under the reviewer's filters."""
    messages.success(request, f"Detection {pair.pk} is {outcome}.")
    still_open = DetectionFilter(access.project, request.GET).pairs().filter(decision=None)
    following = pair if outcome == Event.REOPENED else still_open.first()
    project_id = access.project.pk
    if following:
        return redirect(reverse("detection", args=[project_id, following.pk], query=request.GET))
    return redirect(reverse("detections", args=[project_id], query=request.GET))
