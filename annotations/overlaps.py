"""Which pairs share a passage, and so must stay on one side of any split."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from django.db.models.functions import Left

from plagiarism.engine.learning.folds import Place, overlap_groups

# Offsets find an overlap within a text. The words find one between editions, or where a pair has no offsets.
COMPARED_CHARACTERS = 5000


def overlap_columns() -> list[Any]:
    return [
        column
        for side in ("suspect", "source")
        for column in (f"{side}__digest", f"{side}_start", f"{side}_end", Left(f"{side}_passage", COMPARED_CHARACTERS))
    ]


def overlaps(rows: Iterable[Sequence[Any]]) -> np.ndarray:
    """A group for each row of `overlap_columns`."""
    return overlap_groups([row[3], row[7], *(Place(*row[at : at + 3]) for at in (0, 4) if row[at])] for row in rows)
