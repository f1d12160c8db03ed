"""Narrows a project's detections for review."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q

from annotations.models import Decision, Pair, Project, Text
from annotations.models.pairs import PairQuerySet
from plagiarism.engine.search.plan import THRESHOLD


class DetectionFilter(forms.Form):
    state = forms.ChoiceField(
        choices=[("", "Any"), ("open", "Not reviewed"), *Decision.Outcome.choices], required=False
    )
    suspect = forms.ModelChoiceField(Text.objects.none(), empty_label="Any", required=False)
    source = forms.ModelChoiceField(Text.objects.none(), empty_label="Any", required=False)
    near_misses = forms.BooleanField(label="Near misses too", required=False)

    def __init__(self, project: Project, data: Mapping[str, Any]) -> None:
        super().__init__(data, label_suffix="")
        self._project = project
        for side in Text.Side.values:
            self.fields[side].queryset = project.texts.filter(side=side).order_by("title")  # type: ignore[attr-defined]

    def pairs(self) -> PairQuerySet:
        """The detected pairs that pass, likeliest first."""
        pairs = Pair.objects.filter(project=self._project, detection__isnull=False)
        if not self.is_valid():
            return pairs.none()
        chosen = self.cleaned_data
        pairs = pairs.filter(**{side: chosen[side] for side in Text.Side.values if chosen[side]})
        if chosen["state"]:
            pairs = pairs.filter(decision__outcome=None if chosen["state"] == "open" else chosen["state"])
        # What a reviewer has ruled on stays in sight, whatever its score.
        if not chosen["near_misses"]:
            pairs = pairs.filter(Q(detection__score__gte=THRESHOLD) | Q(decision__isnull=False))
        shown = pairs.with_texts().select_related("detection", "decision").defer("alignment", "links")
        return shown.order_by("-detection__score", "pk")
