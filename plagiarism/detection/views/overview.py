"""A project's front page, where searches start and show their progress."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from annotations import judging
from annotations.access import Access, project_view, signed_in
from annotations.models import Role
from plagiarism.detection import runs
from plagiarism.detection.example import create_example
from plagiarism.detection.filters import DetectionFilter
from plagiarism.detection.models import Heartbeat, Run
from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.search.plan import THRESHOLD


@project_view(Role.ANNOTATOR)
def overview(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    waiting = judging.queue(project, access.user).count()
    if not access.can_review:
        return access.render(request, "projects/overview_annotator.html", waiting=waiting)
    return access.render(
        request,
        "projects/overview.html",
        waiting=waiting,
        texts=project.texts.aggregate(
            suspects=Count("pk", filter=Q(side="suspect")), sources=Count("pk", filter=Q(side="source"))
        ),
        counts=project.pairs.aggregate(
            likely=Count("pk", filter=Q(detection__score__gte=THRESHOLD)),
            labelled=Count("pk", filter=~Q(label="")),
            confirmed=Count("pk", filter=Q(decision__outcome="confirmed")),
        ),
        best=DetectionFilter(project, {}).pairs()[:3],
        run=project.runs.order_by("pk").last(),
        worker_alive=Heartbeat.worker_alive(),
    )


@project_view(Role.REVIEWER)
def progress(request: HttpRequest, access: Access) -> HttpResponse:
    run = access.project.runs.filter(state=Run.State.RUNNING).first()
    if run is None:
        return HttpResponseClientRefresh()
    return access.render(request, "projects/_progress.html", run=run, worker_alive=Heartbeat.worker_alive())


@require_POST
@project_view(Role.REVIEWER)
def start(request: HttpRequest, access: Access) -> HttpResponse:
    try:
        runs.start_run(access.project, access.user, thorough="thorough" in request.POST)
    except TranslatioError as error:
        messages.info(request, str(error))
    return redirect(access.project)


@require_POST
@project_view(Role.REVIEWER)
def cancel(request: HttpRequest, access: Access) -> HttpResponse:
    runs.cancel_run(access.project)
    return redirect(access.project)


@require_POST
def example(request: HttpRequest) -> HttpResponse:
    return redirect(create_example(signed_in(request)))
