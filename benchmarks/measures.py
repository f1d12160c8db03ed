"""The PAN measures of plagiarism detection (Potthast et al., COLING 2010)."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

Passage = dict[str, Any]
_OFFSETS = ("suspect_start", "suspect_end", "source_start", "source_end")


class Measures(NamedTuple):
    plagdet: float
    precision: float
    recall: float
    cases_found: int
    false_alarms: int


def read_passages(path: Path) -> list[Passage]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def measure(cases: Sequence[Passage], detections: Sequence[Passage]) -> Measures:
    if not detections:
        return Measures(0, 0, 0, 0, 0)
    truth, found = (np.array([[each[name] for name in _OFFSETS] for each in side]) for side in (cases, detections))
    ours, theirs = (np.array([f"{each['suspect']}/{each['source']}" for each in side]) for side in (cases, detections))
    starts = np.maximum(truth[:, None, ::2], found[None, :, ::2])
    ends = np.minimum(truth[:, None, 1::2], found[None, :, 1::2])
    touches = (ends > starts).all(axis=2) & (ours[:, None] == theirs)
    recall, precision = _covered(truth, found, touches), _covered(found, truth, touches.T)
    hits = touches.sum(axis=1)
    f1 = 2 * recall * precision / (recall + precision) if hits.any() else 0
    granularity = hits[hits > 0].mean() if hits.any() else 1
    return Measures(
        f1 / math.log2(1 + granularity), precision, recall, int((hits > 0).sum()), int((~touches.any(axis=0)).sum())
    )


def _covered(spans: np.ndarray, others: np.ndarray, touches: np.ndarray) -> float:
    """The mean share of a span's characters, on both sides, that the spans touching it cover."""
    shares = []
    for span, row in zip(spans.reshape(-1, 2, 2), touches, strict=True):
        sides = [np.zeros(end - start, bool) for start, end in span]
        for other in others[row].reshape(-1, 2, 2):
            for side, (first, _), (start, end) in zip(sides, span, other, strict=True):
                side[max(start - first, 0) : end - first] = True
        shares.append(np.concatenate(sides).mean())
    return float(np.mean(shares))
