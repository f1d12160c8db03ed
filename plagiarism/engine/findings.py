"""Two passages with where they come from, as the command line and the report give them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from plagiarism.engine.language.words import is_disguised
from plagiarism.engine.side_by_side import Row, side_by_side

SIDES = ("suspect", "source")
COLUMNS = (
    "suspect", "suspect_start", "suspect_end", "suspect_text", "source", "source_start", "source_end", "source_text",
    "score", "suspect_language", "source_language", "suspect_page", "source_page", "disguised",
)  # fmt: skip


class Citation(NamedTuple):
    language: str
    file: str | None = None
    title: str | None = None
    author: str | None = None
    year: int | None = None
    page: str | None = None
    start: int | None = None
    end: int | None = None

    def is_later_than(self, other: "Citation") -> bool:
        return self.year is not None and other.year is not None and self.year > other.year


@dataclass(frozen=True)
class Finding:
    suspect: Citation
    source: Citation
    suspect_passage: str
    source_passage: str
    score: float | None
    alignment: Sequence[Sequence[int]] = ()
    links: Sequence[Sequence[int]] = ()

    def rank(self) -> tuple[object, ...]:
        """Best first. Among the certain, the longer first."""
        places = (self.suspect.file, self.suspect.start, self.source.file, self.source.start)
        return -(self.score or 0), -len(self.suspect_passage), *places

    @property
    def disguised(self) -> bool:
        return is_disguised(self.suspect_passage)

    @property
    def source_is_later(self) -> bool:
        return self.source.is_later_than(self.suspect)

    def rows(self) -> list[Row]:
        return side_by_side(self.suspect_passage, self.source_passage, self.alignment, self.links)

    def as_dict(self) -> dict[str, object]:
        ours, theirs = self.suspect, self.source
        values = (
            ours.file, ours.start, ours.end, self.suspect_passage, theirs.file, theirs.start, theirs.end,
            self.source_passage, self.score, ours.language, theirs.language, ours.page, theirs.page, self.disguised,
        )  # fmt: skip
        return {**dict(zip(COLUMNS, values, strict=True)), "alignment": self.alignment, "links": self.links}
