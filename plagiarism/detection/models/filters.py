"""A project's document filters, and the translations that they found."""

from django.db import models

from annotations.models import Frozen, Project, Text


class FilterVersion(Frozen):
    project = models.ForeignKey(Project, models.CASCADE, related_name="filter_versions")
    # Such as "en-uk".
    languages = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    filters_version = models.CharField(max_length=50)
    parameters = models.JSONField()
    seed = models.IntegerField()
    # Rows of two texts' ids and whether they are parallel; and the ids of the texts in the training half.
    labels = models.JSONField()
    trained_on = models.JSONField()
    report = models.JSONField()
    plotted = models.JSONField()
    # Whether it won, and the number of the version that it met, or None for the shipped parameters.
    contest = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["project", "languages", "number"], name="filter_numbers"),)

    def __str__(self) -> str:
        return f"Version {self.number}"


class FilterChoice(models.Model):
    """Which parameters serve two languages in a project."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="filter_choices")
    languages = models.CharField(max_length=20)
    # None for the shipped parameters.
    active = models.ForeignKey(FilterVersion, models.SET_NULL, null=True, related_name="+")
    is_pinned = models.BooleanField(default=False)
    # Why the labels as they are cannot be tuned on.
    problem = models.TextField(blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["project", "languages"], name="one_filter_choice"),)

    def __str__(self) -> str:
        return self.languages


class Translation(models.Model):
    """A suspect and a source that some filter calls parallel."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="translations")
    suspect = models.ForeignKey(Text, models.CASCADE, related_name="+")
    source = models.ForeignKey(Text, models.CASCADE, related_name="+")
    zipf = models.FloatField(help_text="The residual of the areas. Small marks a translation.")
    frequency = models.FloatField(help_text="The share of the k most frequent words that both have.")
    joint = models.FloatField(help_text="The joint filter's probability.")
    by_zipf = models.BooleanField()
    by_frequency = models.BooleanField()
    by_joint = models.BooleanField()

    def __str__(self) -> str:
        return f"Texts {self.suspect_id} and {self.source_id}"


class Unscreened(models.Model):
    """A text that the filters cannot read. The passage search still does."""

    text = models.OneToOneField(Text, models.CASCADE, primary_key=True, related_name="+")
    method = models.CharField(max_length=100)
    reason = models.TextField()

    def __str__(self) -> str:
        return self.reason
