"""Stores matches as pairs and detections, without ever costing a judgment."""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence

from annotations.models import Pair, Text
from plagiarism.detection.models import Detection, Run
from plagiarism.engine.search.matches import Match
from plagiarism.engine.search.plan import search_version

# A match is a judged pair over again if they share this much of their joint extent, on both sides.
SAME_PASSAGE = 0.6
_OFFSETS = ("suspect_start", "suspect_end", "source_start", "source_end")


def replace_detections(
    run: Run, suspects: Sequence[Text], sources: Sequence[Text], matches: Mapping[tuple[Text, Text], list[Match]]
) -> None:
    """Put the matches in the place of earlier detections between these texts. Call this in a transaction."""
    earlier = Pair.objects.filter(suspect__in=suspects, source__in=sources, detection__isnull=False)
    judged = defaultdict(list)
    for has_history, suspect_id, source_id, *offsets in earlier.select_for_update(of=["self"]).values_list(
        "has_history", "suspect", "source", *_OFFSETS
    ):
        if has_history:
            judged[suspect_id, source_id].append(offsets)
    earlier.filter(has_history=False).only("pk").delete()
    pairs = [
        _pair(suspect, source, match)
        for suspect, source in itertools.product(suspects, sources)
        for match in matches.get((suspect, source), ())
        if not any(_same_passages(match, offsets) for offsets in judged[suspect.pk, source.pk])
    ]
    Pair.objects.bulk_create(pairs, batch_size=500)
    Detection.objects.bulk_create(
        Detection(pair=pair, run=run, search_version=search_version(), search_score=pair.priority, score=pair.priority)
        for pair in pairs
    )


def _same_passages(match: Match, offsets: Sequence[int]) -> bool:
    a, b, c, d = offsets
    sides = ((match.suspect_start, match.suspect_end, a, b), (match.source_start, match.source_end, c, d))
    return all(
        min(end, stop) - max(start, first) >= SAME_PASSAGE * (max(end, stop) - min(start, first))
        for start, end, first, stop in sides
    )


def _pair(suspect: Text, source: Text, match: Match) -> Pair:
    suspect_passage, source_passage = match.passages(suspect.content, source.content)
    return Pair(
        project_id=suspect.project_id,
        suspect=suspect,
        source=source,
        suspect_passage=suspect_passage,
        source_passage=source_passage,
        suspect_language=suspect.language,
        source_language=source.language,
        alignment=match.alignment,
        links=match.links,
        priority=match.score,
        **{name: getattr(match, name) for name in _OFFSETS},
    )
