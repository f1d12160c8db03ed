"""Lays two passages out in rows that correspond, with their linked words marked."""

import bisect
import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plagiarism.engine.language.words import WORD

# Long passages get a new row about this often, so that the two columns stay level.
ROW_CHARACTERS = 500


class Piece(NamedTuple):
    text: str
    link: int | None = None
    gloss: str = ""


class Row(NamedTuple):
    suspect: list[Piece]
    source: list[Piece]


def side_by_side(
    suspect: str, source: str, alignment: Sequence[Sequence[int]], links: Sequence[Sequence[int]]
) -> list[Row]:
    """`alignment` and `links` hold suspect start and end, and source start and end, within the passages."""
    cuts = [(0, 0)]
    # Sentences that the borrower moved forward would put every later row out of step.
    earliest_after = list(itertools.accumulate((row[2] for row in reversed(alignment)), min))[::-1]
    for (start, _, their_start, _), earliest in zip(alignment, earliest_after, strict=True):
        if start - cuts[-1][0] >= ROW_CHARACTERS and their_start == earliest > cuts[-1][1]:
            cuts.append((start, their_start))
    cuts.append((len(suspect), len(source)))
    ours = _cells(suspect, [cut for cut, _ in cuts], [link[:2] for link in links])
    theirs = _cells(source, [cut for _, cut in cuts], [link[2:] for link in links])
    return list(map(Row, ours, theirs))


def _cells(passage: str, cuts: list[int], spans: Sequence[Sequence[int]]) -> list[list[Piece]]:
    words = sorted((start, end, number) for number, (start, end) in enumerate(spans))
    cells = []
    for position, stop in itertools.pairwise(cuts):
        pieces = []
        for start, end, number in words[bisect.bisect(words, (position,)) : bisect.bisect(words, (stop,))]:
            if position <= start and end <= stop:
                pieces += [Piece(passage[position:start]), Piece(passage[start:end], number)]
                position = end
        cells.append([piece for piece in (*pieces, Piece(passage[position:stop])) if piece.text])
    return cells


def with_glosses(pieces: list[Piece], glosses: Mapping[str, str]) -> list[Piece]:
    """Each word that has a gloss becomes a piece of its own."""
    glossed = []
    for text, link, _ in pieces:
        position = 0
        for word in WORD.finditer(text):
            if word[0] in glosses:
                glossed += [Piece(text[position : word.start()], link), Piece(word[0], link, glosses[word[0]])]
                position = word.end()
        glossed.append(Piece(text[position:], link))
    return [piece for piece in glossed if piece.text]
