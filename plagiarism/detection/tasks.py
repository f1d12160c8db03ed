"""The two Celery tasks."""

from celery import shared_task

from plagiarism.detection import features, jobs, retraining, searching
from plagiarism.detection.models import Heartbeat, Job

HANDLERS: dict[int, jobs.Handler] = {
    Job.Kind.RETRAIN: retraining.retrain,
    Job.Kind.SEARCH: searching.search,
    Job.Kind.ENCODE: searching.encode,
    Job.Kind.FEATURES: features.describe_next,
}


@shared_task(name="work")
def work() -> None:
    if jobs.work_on_one(HANDLERS):
        jobs.wake_workers()


@shared_task(name="tick")
def tick() -> None:
    """Every few seconds: notice new labels, and make up for lost messages and dead workers."""
    Heartbeat.beat()
    retraining.follow_new_labels()
    jobs.wake_workers()
