"""A project's likely translations, by one rule or another."""

from django.db.models import Q, QuerySet

from annotations.models import Project
from annotations.models.texts import BULKY
from plagiarism.detection.models import Translation
from plagiarism.engine.findings import SIDES

_ZIPF, _FREQUENCY = Q(by_zipf=True), Q(by_frequency=True)
RULES = {
    "joint": Q(by_joint=True),
    "both": _ZIPF & _FREQUENCY,
    "either": _ZIPF | _FREQUENCY,
    "frequency": _FREQUENCY,
    "zipf": _ZIPF,
}


def likely_translations(project: Project, rule: str) -> QuerySet[Translation]:
    rows = project.translations.filter(RULES[rule]).select_related(*SIDES)
    return rows.defer(*(f"{side}__{name}" for side in SIDES for name in BULKY)).order_by("-joint", "pk")
