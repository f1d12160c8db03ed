"""How well a sentence matches by chance. A score means little until it is set against that."""

import numpy as np

# A sentence's best match may be its real counterpart, so chance is the mean of the next few.
RANKS = 5
# A short text offers few chance matches, but a library of short texts offers many.
# So each text is taken to have at least this many sentences.
FEWEST_SENTENCES = 5000


def largest(scores: np.ndarray, floor: float) -> np.ndarray:
    """The `RANKS` largest of each row, in no order, with `floor` for those that it lacks."""
    if scores.shape[1] < RANKS:
        scores = np.pad(scores, ((0, 0), (0, RANKS)), constant_values=floor)
    return np.maximum(np.partition(scores, -RANKS)[:, -RANKS:], floor)


def chance_level(best: np.ndarray, candidates: int, slope: float) -> np.ndarray:
    """From each sentence's `largest` scores. The best of n chance scores grows by `slope` times the log of n."""
    runners_up = np.sort(best)[:, :-1].mean(axis=1)
    return (runners_up + slope * np.log(max(FEWEST_SENTENCES / max(candidates, 100), 1))).astype(np.float32)
