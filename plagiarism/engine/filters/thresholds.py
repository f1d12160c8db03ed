"""Finds the best δ exactly: only the gaps between the training scores can differ, and each is tried."""

from typing import NamedTuple

import numpy as np

from plagiarism.engine.learning.measures import at_each_threshold


class Threshold(NamedTuple):
    """The better of two is the greater."""

    result: float
    gap: float
    delta: float


def best_threshold(truth: np.ndarray, scores: np.ndarray, metric: str) -> Threshold:
    """For the rule "score ≥ δ". δ is the middle of its gap, and of two equally good gaps the wider wins."""
    values, measures = at_each_threshold(truth, scores)
    # A δ above every score says no to all, which can be the most accurate.
    results = np.append((~truth).mean() if metric == "accuracy" else 0, measures[metric])
    edges = np.concatenate([[values[0] + 2e-6], values, values[-1:]])
    gaps = -np.diff(edges)
    best = np.lexsort((gaps, results.round(12)))[-1]
    return Threshold(round(float(results[best]), 12), float(gaps[best]), float(edges[best : best + 2].mean()))
