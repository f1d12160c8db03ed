"""How much of a text some passages cover, and where."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

STRIP_WIDTH = 1000


class Coverage(NamedTuple):
    share: float
    passages: int
    # The start and width of each covered stretch, on a scale of `STRIP_WIDTH`.
    strip: list[tuple[int, int]]


def coverage(spans: Iterable[Iterable[int | None]], length: int) -> Coverage:
    """Passages that overlap count once."""
    rows = np.array(list(spans), np.int64).reshape(-1, 2)
    starts, ends = _union(rows)
    # Rounded outwards, so that one sentence of a long book still shows.
    left, right = _union(np.column_stack([starts * STRIP_WIDTH // length, -(-ends * STRIP_WIDTH // length)]))
    return Coverage(
        float((ends - starts).sum() / length), len(rows), list(zip(left.tolist(), (right - left).tolist(), strict=True))
    )


def _union(spans: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    starts, ends = np.sort(spans, axis=0).T
    gaps = np.flatnonzero(starts[1:] > ends[:-1])
    return np.append(starts[:1], starts[gaps + 1]), np.append(ends[gaps], ends[-1:])
