"""Counts which words translate which, by expectation maximisation in both directions at once."""

import numpy as np
from scipy import sparse

ROUNDS = 6
DIAGONAL_PULL = 3.0
UNLINKED = 2e-3


def count_links(pairs: list[tuple[list[int], list[int]]], prior: sparse.csr_array) -> sparse.csr_array:
    """Expected links between the word ids of sentence pairs, in a matrix shaped like `prior`."""
    if not pairs:
        return sparse.csr_array(prior.shape)
    width = prior.shape[1]
    cells, left_tokens, right_tokens, nearness = [], [], [], []
    seen_left = seen_right = 0
    for left, right in pairs:
        i, j = np.divmod(np.arange(len(left) * len(right), dtype=np.int32), len(right))
        cells.append(np.array(left)[i] * width + np.array(right)[j])
        left_tokens.append(seen_left + i)
        right_tokens.append(seen_right + j)
        nearness.append(
            np.exp(-DIAGONAL_PULL * np.abs((i + 0.5) / len(left) - (j + 0.5) / len(right)), dtype=np.float32)
        )
        seen_left, seen_right = seen_left + len(left), seen_right + len(right)
    entries, entry_of = np.unique(np.concatenate(cells), return_inverse=True)
    rows, columns = np.divmod(entries, width)
    by_left, by_right, near = map(np.concatenate, (left_tokens, right_tokens, nearness))

    def posterior(given: np.ndarray, tokens: np.ndarray, counts: np.ndarray) -> np.ndarray:
        # The added 3 keeps a rare word from claiming every word of its few sentences.
        chances = (counts / (np.bincount(given, counts)[given] + 3))[entry_of] * near
        return chances / (np.bincount(tokens, chances)[tokens] + UNLINKED)

    proposed = 3 * prior[rows, columns]
    counts = np.full(len(entries), 0.01)
    for _ in range(ROUNDS):
        agreed = posterior(rows, by_right, counts + proposed) * posterior(columns, by_left, counts + proposed)
        counts = np.bincount(entry_of, np.sqrt(agreed))
    counts = np.bincount(entry_of, agreed)
    kept = counts > 0.05
    return sparse.csr_array((counts[kept], (rows[kept], columns[kept])), prior.shape)
