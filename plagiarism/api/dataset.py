"""A project's labelled pairs as flat rows, built by the database."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Case, Count, F, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from annotations.models import Answer, Label, Pair, Project, Text


def _votes(answer: str) -> Coalesce:
    labels = Label.objects.filter(pair=OuterRef("pk"), answer=answer)
    return Coalesce(Subquery(labels.values("pair").annotate(count=Count("pk")).values("count")), 0)


_TEXT_COLUMNS = {
    "language": "_language", "file": "__file_name", "title": "__title", "author": "__author", "year": "__year",
    "start": "_start", "end": "_end",
}  # fmt: skip
COLUMNS: dict[str, Any] = {
    "id": "id",
    "suspect": "suspect_passage",
    "source": "source_passage",
    "label": Case(When(label=Answer.PLAGIARIZED, then=1), default=0),
    "decided_by": Case(When(decision__isnull=True, then=Value("annotators")), default=Value("reviewer")),
    **{f"votes_{answer}": _votes(answer) for answer in Answer.values},
    "score": F("detection__search_score"),
    **{f"{side}_{name}": side + field for side in Text.Side.values for name, field in _TEXT_COLUMNS.items()},
}


def labelled_pairs(project: Project) -> QuerySet[Pair, Any]:
    return Pair.objects.filter(project=project).labelled().order_by("id").values_list(*COLUMNS.values(), named=True)


def as_rows(records: Iterable[tuple[Any, ...]]) -> Iterator[dict[str, Any]]:
    return (dict(zip(COLUMNS, record, strict=True)) for record in records)
