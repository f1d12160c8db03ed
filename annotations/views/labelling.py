"""The annotators' pages. They are blind: they show no score, and no one else's label."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotations import judging
from annotations.access import Access, project_view
from annotations.forms import LabelForm
from annotations.models import Label, Pair, Role
from annotations.views.common import page_of, posted, surroundings


@project_view(Role.ANNOTATOR)
def next_pair(request: HttpRequest, access: Access) -> HttpResponse:
    if pair_id := judging.queue(access.project, access.user).values_list("pk", flat=True).first():
        return redirect("label", access.project.pk, pair_id)
    return access.render(request, "labelling/done.html", has_pairs=access.project.pairs.exists())


@project_view(Role.ANNOTATOR)
def label_pair(request: HttpRequest, access: Access, pair_id: int) -> HttpResponse:
    try:
        pair = Pair.objects.with_texts().get(project=access.project, pk=pair_id)
        mine = pair.labels.filter(user=access.user).first()
        form = LabelForm(posted(request), instance=mine)
        if form.is_valid():
            judging.set_label(pair, access.user, **form.cleaned_data)
            return redirect("annotate", access.project.pk)
    except Pair.DoesNotExist:
        messages.error(request, "That pair is gone: a new search replaced it, or its text was removed.")
        return redirect("annotate", access.project.pk)
    waiting = judging.queue(access.project, access.user).count()
    return access.render(
        request, "labelling/pair.html", pair=pair, around=surroundings(pair), form=form, mine=mine, waiting=waiting
    )


@project_view(Role.ANNOTATOR)
def my_labels(request: HttpRequest, access: Access) -> HttpResponse:
    labels = Label.objects.filter(user=access.user, pair__project=access.project).order_by("-updated_at")
    page = page_of(request, labels.select_related("pair").defer("pair__alignment", "pair__links"))
    return access.render(request, "labelling/mine.html", page=page)
