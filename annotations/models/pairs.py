"""Pairs of passages: what people label, and what datasets are made of."""

from django.db import models

from annotations.models.people import Project
from annotations.models.texts import Text, language_choices
from plagiarism.engine.language.words import is_disguised
from plagiarism.engine.side_by_side import Row, side_by_side


class Answer(models.TextChoices):
    PLAGIARIZED = "plagiarized"
    NOT_PLAGIARIZED = "not_plagiarized", "Not plagiarized"
    UNSURE = "unsure"


class PairQuerySet(models.QuerySet["Pair"]):
    def with_texts(self) -> "PairQuerySet":
        return self.select_related("suspect", "source").defer("suspect__content", "source__content")

    def judged(self) -> "PairQuerySet":
        """Those that anyone ever labelled or reviewed."""
        return self.filter(has_history=True)

    def labelled(self) -> "PairQuerySet":
        return self.exclude(label="")


class Pair(models.Model):
    """A pair holds its own passages and languages, so it is whole even where it points into no text."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="pairs")
    suspect = models.ForeignKey(Text, models.RESTRICT, null=True, related_name="+")
    suspect_start = models.PositiveIntegerField(null=True)
    suspect_end = models.PositiveIntegerField(null=True)
    suspect_passage = models.TextField()
    suspect_language = models.CharField(max_length=8, choices=language_choices)
    source = models.ForeignKey(Text, models.RESTRICT, null=True, related_name="+")
    source_start = models.PositiveIntegerField(null=True)
    source_end = models.PositiveIntegerField(null=True)
    source_passage = models.TextField()
    source_language = models.CharField(max_length=8, choices=language_choices)
    # Aligned sentences and linked words: rows of four offsets into the two passages.
    alignment = models.JSONField(default=list)
    links = models.JSONField(default=list)
    # The annotation queue shows the highest first.
    priority = models.FloatField(default=0)
    # These three sum up the judgments. Only `annotations.judging` writes them.
    label = models.CharField(max_length=20, choices=Answer, blank=True)
    label_count = models.PositiveSmallIntegerField(default=0)
    has_history = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = PairQuerySet.as_manager()

    class Meta:
        indexes = (models.Index(fields=["project", "-priority", "id"], name="annotation_queue"),)
        constraints = (
            models.UniqueConstraint(
                fields=["suspect", "source", "suspect_start", "suspect_end", "source_start", "source_end"],
                name="pair_once",
            ),
        )

    def __str__(self) -> str:
        return f"Pair {self.pk}"

    def rows(self) -> list[Row]:
        return side_by_side(self.suspect_passage, self.source_passage, self.alignment, self.links)

    @property
    def disguised(self) -> bool:
        return is_disguised(self.suspect_passage)

    @property
    def source_is_later(self) -> bool:
        suspect, source = (text and text.year for text in (self.suspect, self.source))
        return isinstance(suspect, int) and isinstance(source, int) and source > suspect
