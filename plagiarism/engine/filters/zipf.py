"""The Zipf filter: parallel documents have related areas under their Zipf curves."""

from typing import NamedTuple

import numpy as np


class Line(NamedTuple):
    intercept: float
    slope: float

    @classmethod
    def through(cls, x: np.ndarray, y: np.ndarray) -> "Line":
        """By least squares. Points that share one x give a level line."""
        spread = float(np.var(x))
        slope = float(np.mean((x - x.mean()) * y)) / spread if spread > 1e-12 else 0.0
        return cls(float(y.mean() - slope * x.mean()), slope)

    def at(self, x: np.ndarray) -> np.ndarray:
        return self.intercept + self.slope * x


def curve(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The base-10 logarithms of the words' ranks and frequencies."""
    return np.log10(np.arange(1, len(counts) + 1)), np.log10(np.sort(counts)[::-1])


def area(counts: np.ndarray) -> float:
    """Under the line that fits the curve, from the first rank to the last."""
    ranks, frequencies = curve(counts)
    return float(Line.through(ranks, frequencies).at(ranks[-1] / 2) * ranks[-1])


def residuals(regression: Line, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For every two documents, by their areas: how far the second is from what the first predicts."""
    return np.abs(second[None, :] - regression.at(first)[:, None])
