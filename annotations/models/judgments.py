"""What people said about pairs."""

from django.db import models

from annotations.models.pairs import Answer, Pair
from annotations.models.people import Project, User

MAX_COMMENT = 2000


class Label(models.Model):
    """One annotator's current answer."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="labels")
    user = models.ForeignKey(User, models.PROTECT, related_name="labels")
    answer = models.CharField(max_length=20, choices=Answer)
    comment = models.TextField(blank=True, max_length=MAX_COMMENT)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["pair", "user"], name="one_label_per_annotator"),)

    def __str__(self) -> str:
        return f"{self.user}: {self.get_answer_display()}"


class Decision(models.Model):
    """A reviewer's current ruling, which outranks the labels."""

    class Outcome(models.TextChoices):
        CONFIRMED = "confirmed"
        REJECTED = "rejected"

    pair = models.OneToOneField(Pair, models.CASCADE, related_name="decision")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    outcome = models.CharField(max_length=20, choices=Outcome)
    reason = models.TextField(blank=True, max_length=MAX_COMMENT)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"{self.user}: {self.get_outcome_display()}"


class Event(models.Model):
    """Every label and decision as it was made. Rows are only ever added."""

    REOPENED = "reopened"

    project = models.ForeignKey(Project, models.CASCADE, related_name="events", db_index=False)
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="events")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    action = models.CharField(
        max_length=20, choices=[*Answer.choices, *Decision.Outcome.choices, (REOPENED, "Reopened")]
    )
    comment = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = (models.Index(fields=["project", "-id"], name="latest_events"),)

    def __str__(self) -> str:
        return f"{self.user}: {self.get_action_display()}"
