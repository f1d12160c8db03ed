"""A project's pairs as flat rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from annotations.models import Answer, Decider, Label, Pair, Project, Text
from annotations.models.pairs import OFFSETS, PairQuerySet, cite
from plagiarism.detection.learning.scoring import SHIPPED_SCORE, has_features
from plagiarism.detection.models import Learner
from plagiarism.engine.features.names import FEATURES
from plagiarism.engine.findings import SIDES, Citation
from plagiarism.engine.store import digest

Row = dict[str, Any]
BATCH = 2000
_TYPES = {"year": int, "start": int, "end": int}
# Each column, and the type of its values.
COLUMNS: dict[str, type] = {
    "id": int, "suspect": str, "source": str, "label": int, "labelled_by": str, "decided_by": str, "kind": str,
    "votes_plagiarized": int, "votes_not_plagiarized": int, "votes_unsure": int, "score": float,
    **{f"{side}_{name}": _TYPES.get(name, str) for side in SIDES for name in Citation._fields},
}  # fmt: skip
_FIELDS = (
    "id", "suspect_passage", "source_passage", "label", "decided_by", "imported_from_model", "kind", "yes_votes",
    "no_votes", "label_count", SHIPPED_SCORE, "suspect", "suspect_language", "source", "source_language",
    *OFFSETS, "details",
)  # fmt: skip
_LABELS = {Answer.PLAGIARIZED.value: 1, Answer.NOT_PLAGIARIZED.value: 0, "": None}


@dataclass(frozen=True)
class Export:
    project: Project
    # "" for none, "pseudonyms" or "names".
    votes: str = ""
    features: bool = False
    unlabelled: bool = False

    def pairs(self) -> PairQuerySet:
        pairs = Pair.objects.filter(project=self.project)
        return pairs if self.unlabelled else pairs.labelled()

    def columns(self) -> dict[str, type]:
        return (
            COLUMNS
            | ({"votes": list} if self.votes else {})
            | (dict.fromkeys(FEATURES, float) if self.features else {})
        )

    def rows(self, pairs: PairQuerySet | None = None) -> Iterator[Row]:
        """In batches by id, so that no cursor and no transaction stays open while a client downloads."""
        last, pairs = 0, self.pairs() if pairs is None else pairs
        texts: dict[int, Text] = {}
        while batch := list(pairs.filter(pk__gt=last).order_by("pk").values_list(*_FIELDS)[:BATCH]):
            last = batch[-1][0]
            texts |= Text.objects.in_bulk({pk for each in batch for pk in (each[11], each[13]) if pk} - texts.keys())
            rows = [_row(each, texts) for each in batch]
            if self.votes:
                self._add_votes(rows)
            if self.features:
                self._add_features(rows)
            yield from rows

    def _add_votes(self, rows: list[Row]) -> None:
        votes = defaultdict(list)
        labels = Label.objects.filter(pair__in=[row["id"] for row in rows])
        for pair, user, name, answer, kind in labels.values_list("pair", "user", "user__username", "answer", "kind"):
            annotator = name if self.votes == "names" else f"annotator-{digest(f'{self.project.salt} {user}')[:8]}"
            votes[pair].append({"annotator": annotator, "answer": answer, "kind": kind or None})
        for row in rows:
            row["votes"] = sorted(votes[row["id"]], key=lambda vote: vote["annotator"])

    def _add_features(self, rows: Iterable[Row]) -> None:
        described = Pair.objects.filter(has_features(Learner.of(self.project)), pk__in=[row["id"] for row in rows])
        features = dict(described.values_list("pk", "features__values"))
        for row in rows:
            row.update(dict.fromkeys(FEATURES) | features.get(row["id"], {}))


def _row(record: Sequence[Any], texts: dict[int, Text]) -> Row:
    pk, suspect, source, label, decider, from_model, kind, yes, no, count, score, *places, details = record
    ours, our_language, theirs, their_language, a, b, c, d = places
    maker = "model" if decider == Decider.IMPORT and from_model else "person" if label else None
    values = (
        pk, suspect, source, _LABELS[label], maker, decider or None, kind or None, yes, no, count - yes - no, score,
        *cite(texts.get(ours), our_language, a, b, details.get("suspect", {})),
        *cite(texts.get(theirs), their_language, c, d, details.get("source", {})),
    )  # fmt: skip
    return dict(zip(COLUMNS, values, strict=True))
