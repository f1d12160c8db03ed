"""A match together with the texts' names and passages, as the command line reports it."""

from dataclasses import dataclass

from plagiarism.engine.language.words import is_disguised
from plagiarism.engine.search.index import Document
from plagiarism.engine.search.matches import Match
from plagiarism.engine.side_by_side import Row, side_by_side

COLUMNS = (
    "suspect", "suspect_start", "suspect_end", "suspect_text", "source", "source_start", "source_end", "source_text",
    "score", "suspect_language", "source_language", "disguised",
)  # fmt: skip


@dataclass(frozen=True)
class Finding:
    match: Match
    suspect: str
    source: str
    suspect_passage: str
    source_passage: str
    suspect_language: str
    source_language: str

    @classmethod
    def of(cls, match: Match, names: tuple[str, str], documents: tuple[Document, Document]) -> "Finding":
        suspect, source = documents
        passages = match.passages(suspect.content, source.content)
        return cls(match, *names, *passages, suspect.language, source.language)

    def rank(self) -> tuple[float, int, str, int, str, int]:
        """Best first. Among the certain, the longer first."""
        match = self.match
        return (
            -match.score,
            -len(self.suspect_passage),
            self.suspect,
            match.suspect_start,
            self.source,
            match.source_start,
        )

    @property
    def disguised(self) -> bool:
        return is_disguised(self.suspect_passage)

    def rows(self) -> list[Row]:
        return side_by_side(self.suspect_passage, self.source_passage, self.match.alignment, self.match.links)

    def as_dict(self) -> dict[str, object]:
        match = self.match
        values = (
            self.suspect, match.suspect_start, match.suspect_end, self.suspect_passage,
            self.source, match.source_start, match.source_end, self.source_passage,
            match.score, self.suspect_language, self.source_language, self.disguised,
        )  # fmt: skip
        return {**dict(zip(COLUMNS, values, strict=True)), "alignment": match.alignment, "links": match.links}
