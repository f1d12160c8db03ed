"""The work that waits for a worker."""

from datetime import timedelta

from django.db import models
from django.db.models.functions import Now

from annotations.models import Project
from plagiarism.detection.models.runs import Run


class Job(models.Model):
    """A short piece of work. The row goes in the transaction that stores its result."""

    class Kind(models.IntegerChoices):
        """The lowest goes first."""

        RETRAIN = 10
        SEARCH = 20
        ENCODE = 30
        FEATURES = 40

    kind = models.PositiveSmallIntegerField(choices=Kind)
    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    run = models.ForeignKey(Run, models.CASCADE, null=True, related_name="jobs")
    arguments = models.JSONField(default=dict)
    # A rough count of seconds, for a run's progress.
    effort = models.FloatField(default=0)
    # Each claim adds one, so a worker that lost its lease can tell.
    attempts = models.PositiveSmallIntegerField(default=0)
    # In the future while a worker holds the job, or while it waits to be tried again.
    free_at = models.DateTimeField(db_default=Now())
    error = models.TextField(blank=True)

    class Meta:
        indexes = (models.Index(fields=["kind", "id"], name="job_order"),)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} job {self.pk}"


class Heartbeat(models.Model):
    """One row: when any worker last showed life."""

    SILENCE = timedelta(seconds=30)

    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A worker at {self.seen_at}"

    @staticmethod
    def beat() -> None:
        Heartbeat.objects.bulk_create(
            [Heartbeat(1, Now())], update_conflicts=True, update_fields=["seen_at"], unique_fields=["id"]
        )

    @classmethod
    def worker_alive(cls) -> bool:
        return cls.objects.filter(seen_at__gt=Now() - cls.SILENCE).exists()
