"""The word-frequency filter: parallel documents have the same most frequent words."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from plagiarism.engine.language.lexicon import CONCEPTS

# A concept that this share of all the pairs have in common is multiplied faster as a dense column.
DENSE_SHARE = 0.002


def overlaps(first: Sequence[np.ndarray], second: Sequence[np.ndarray], k: int) -> np.ndarray:
    """For every two ranked lists of concepts: how many of their first k they share, over the longer list's length."""
    ours, theirs = _sets(first, k), _sets(second, k)
    common = ours.mean(axis=0) * theirs.mean(axis=0) > DENSE_SHARE
    shared = ours[:, common].toarray() @ theirs[:, common].toarray().T + ours[:, ~common] @ theirs[:, ~common].T
    return shared / np.maximum.outer(ours.sum(axis=1), theirs.sum(axis=1)).astype(float)


def _sets(ranked: Sequence[np.ndarray], k: int) -> sparse.csr_array:
    tops = [each[:k] for each in ranked]
    starts = np.cumsum([0, *map(len, tops)])
    return sparse.csr_array((np.ones(starts[-1], np.float32), np.concatenate(tops), starts), (len(tops), CONCEPTS))
