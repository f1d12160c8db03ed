"""What several views share."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from annotations.access import Access, project_view
from annotations.models import Project, Role
from plagiarism.detection.jobs import retry_failed
from plagiarism.detection.models import Heartbeat, Job

SHOWN_FAILURES = 3


def work_state(jobs: QuerySet[Job]) -> dict[str, Any]:
    """For parts/work.html: the job that a page waits for, and those that failed."""
    jobs = jobs.defer("arguments").order_by("kind", "pk")
    waiting = jobs.filter(has_failed=False).first()
    failed = list(jobs.filter(has_failed=True)[:SHOWN_FAILURES])
    return {"waiting": waiting, "failed": failed, "worker_alive": waiting and Heartbeat.worker_alive()}


def work_on(project: Project, *kinds: Job.Kind) -> dict[str, Any]:
    return work_state(project.jobs.filter(kind__in=kinds))


@require_POST
@project_view(Role.REVIEWER)
def retry(request: HttpRequest, access: Access) -> HttpResponse:
    retry_failed(access.project)
    back = request.POST.get("next", "")
    return redirect(back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else access.project)
