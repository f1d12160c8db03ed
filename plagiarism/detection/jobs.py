"""A job queue in PostgreSQL. Celery's messages only tell workers to look at it.

A worker leases a job, computes outside any transaction, and then stores the result and deletes the job
together. So a job that is run twice, or whose worker dies, has its effect exactly once.
"""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta

from celery import current_app
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from kombu.exceptions import OperationalError as BrokerError

from annotations.models import Project
from plagiarism.detection.models import Heartbeat, Job, Learner, Run

LEASE = timedelta(seconds=30)
RETRY_PAUSE = timedelta(seconds=3)
MAX_ATTEMPTS = 4
# Each worker that finishes a job wakes this many again, so any number of them soon have work.
WAKE_UPS = 3

# Computes a job's result, and returns the function that stores it.
Handler = Callable[[Job], Callable[[], None]]

logger = logging.getLogger(__name__)


def enqueue_once(project: Project, kind: Job.Kind) -> None:
    """Ask for a job on the whole project, unless one that no worker has begun will cover it."""
    if not project.jobs.filter(kind=kind, attempts=0).exists():
        project.jobs.create(kind=kind)


def wake_workers() -> None:
    try:
        for _ in _due()[:WAKE_UPS].values("pk"):
            current_app.send_task("work", expires=60)
    except BrokerError:
        logger.warning("Redis is down. The jobs wait until it is back.")


def work_on_one(handlers: Mapping[int, Handler]) -> bool:
    """Do the most urgent job, and say whether there was one."""
    job = _claim()
    if job is None:
        return False
    if job.attempts > MAX_ATTEMPTS:
        _finish(job, lambda: _report_failure(job))
        return True
    try:
        with _renewing_lease(job):
            _finish(job, handlers[job.kind](job))
    except Exception as error:  # any fault must reach the page, not only the log
        logger.exception("%s failed", job)
        _held(job).update(error=f"{type(error).__name__}: {error}"[:500], free_at=Now() + RETRY_PAUSE)
    return True


def _due() -> QuerySet[Job]:
    # A run's searches wait for its encoding, or each would encode the same sentences itself.
    encoding = Job.objects.filter(run=OuterRef("run"), kind=Job.Kind.ENCODE)
    # Two of a kind on one whole project would do the same work, and the older result could land last.
    earlier = Job.objects.filter(project=OuterRef("project"), kind=OuterRef("kind"), run=None, pk__lt=OuterRef("pk"))
    free = Job.objects.filter(free_at__lte=Now())
    return free.exclude(Q(kind=Job.Kind.SEARCH) & Exists(encoding)).exclude(Exists(earlier))


@transaction.atomic
def _claim() -> Job | None:
    job = _due().select_for_update(skip_locked=True).order_by("kind", "pk").first()
    if job:
        job.attempts += 1
        Job.objects.filter(pk=job.pk).update(attempts=job.attempts, free_at=Now() + LEASE)
    return job


def _held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, attempts=job.attempts)


@contextlib.contextmanager
def _renewing_lease(job: Job) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(LEASE.total_seconds() / 4):
            with contextlib.suppress(DatabaseError), contextlib.closing(connection):
                Heartbeat.beat()
                _held(job).update(free_at=Now() + LEASE)

    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        done.set()
        renewer.join()


@transaction.atomic
def _finish(job: Job, store: Callable[[], None]) -> None:
    Project(pk=job.project_id).lock()
    # Gone if the run was cancelled, the project deleted, or the lease passed to another worker.
    if not _held(job).delete()[0]:
        return
    store()
    if job.run_id:
        run = Run.objects.filter(pk=job.run_id)
        run.update(effort_done=F("effort_done") + job.effort)
        if not Job.objects.filter(run=job.run_id).exists():
            run.update(state=Run.State.FAILED if run.get().error else Run.State.FINISHED, ended_at=Now())


def _report_failure(job: Job) -> None:
    reason = job.error or "The worker died each time that it tried, perhaps for lack of memory."
    if job.run_id:
        Run.objects.filter(pk=job.run_id).update(error=reason)
    else:
        Learner.objects.update_or_create(project_id=job.project_id, defaults={"error": reason})
