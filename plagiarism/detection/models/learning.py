"""Features, and the classifiers that a project's labels have trained."""

from django.db import models

from annotations.models import Pair, Project


class PairFeatures(models.Model):
    pair = models.OneToOneField(Pair, models.CASCADE, primary_key=True, related_name="features")
    # The versions of the features and the lexicon, and the two languages.
    method = models.CharField(max_length=100)
    values = models.JSONField()

    def __str__(self) -> str:
        return f"Features of pair {self.pk}"


class ClassifierVersion(models.Model):
    """Never changed once stored."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="classifiers")
    number = models.PositiveIntegerField()
    algorithm = models.CharField(max_length=50, default="logistic regression")
    parameters = models.JSONField()
    features_version = models.CharField(max_length=100)
    seed = models.IntegerField()
    # The ids of the pairs that it learned from, by their label.
    plagiarized = models.JSONField()
    not_plagiarized = models.JSONField()
    scores = models.JSONField()
    beats_search = models.BooleanField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["project", "number"], name="classifier_numbers"),)

    def __str__(self) -> str:
        return f"Version {self.number}"

    @property
    def label_count(self) -> int:
        return len(self.plagiarized) + len(self.not_plagiarized)

    def measures(self) -> list[tuple[float, float]]:
        """Accuracy, precision, recall, F1 and Brier score, each beside the search's."""
        names = ("accuracy", "precision", "recall", "f1", "brier")
        return [(self.scores["classifier"][name], self.scores["search"][name]) for name in names]


class Learner(models.Model):
    """Where a project's learning stands."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="learner")
    active = models.ForeignKey(ClassifierVersion, models.SET_NULL, null=True, related_name="+")
    # The last label or decision that a retraining has been asked to cover.
    seen_event = models.BigIntegerField(default=0)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Learner of project {self.pk}"
