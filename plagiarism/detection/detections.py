"""Stores matches as pairs and detections, without ever costing a judgment."""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence

from annotations.deleting import delete_pairs
from annotations.models import Pair, Text
from annotations.models.pairs import OFFSETS
from annotations.pairing import Selection, placed_fields
from plagiarism.detection.models import Detection, Run
from plagiarism.engine.search.matches import Match
from plagiarism.engine.search.plan import search_version

# A match is a judged pair over again if they share this much of their joint extent, on both sides.
SAME_PASSAGE = 0.6


def replace_detections(
    run: Run, suspects: Sequence[Text], sources: Sequence[Text], matches: Mapping[tuple[Text, Text], list[Match]]
) -> None:
    """Put the matches in the place of earlier detections between these texts. Call this in a transaction."""
    earlier = Pair.objects.filter(suspect__in=suspects, source__in=sources)
    # Locked first, so that no label can arrive between the choice and the deletion.
    list(earlier.select_for_update().values_list("pk"))
    delete_pairs(earlier.replaceable())
    judged = defaultdict(list)
    for suspect_id, source_id, *offsets in earlier.values_list("suspect", "source", *OFFSETS):
        judged[suspect_id, source_id].append(offsets)
    pairs = [
        _pair(suspect, source, match)
        for suspect, source in itertools.product(suspects, sources)
        for match in matches.get((suspect, source), ())
        if not any(_same_passages(match, offsets) for offsets in judged[suspect.pk, source.pk])
    ]
    Pair.objects.bulk_create(pairs, batch_size=500)
    Detection.objects.bulk_create(
        Detection(pair=pair, run=run, search_version=search_version(), search_score=pair.score or 0) for pair in pairs
    )


def _same_passages(match: Match, offsets: Sequence[int]) -> bool:
    a, b, c, d = offsets
    sides = ((match.suspect_start, match.suspect_end, a, b), (match.source_start, match.source_end, c, d))
    return all(
        min(end, stop) - max(start, first) >= SAME_PASSAGE * (max(end, stop) - min(start, first))
        for start, end, first, stop in sides
    )


def _pair(suspect: Text, source: Text, match: Match) -> Pair:
    ours, theirs = match.passages(suspect.content, source.content)
    placed = placed_fields(
        Selection(suspect, match.suspect_start, match.suspect_end, ours),
        Selection(source, match.source_start, match.source_end, theirs),
    )
    return Pair(
        project_id=suspect.project_id, alignment=match.alignment, links=match.links, score=match.score, **placed
    )
