"""Chooses what the encoder reads: only what its answer could change. This is where the search saves its time."""

import numpy as np

from plagiarism.engine.search.chains import ADJACENCY, Chains

# In log-odds. Between these two, the words alone leave a passage in doubt.
HOPELESS, CERTAIN = -1.8, 2.5
# A bead is in doubt when it comes this near to just earning its place in a chain.
DOUBT = 1.0


def doubtful_beads(chains: Chains, passage_odds: np.ndarray, beads: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """The beads of doubtful passages, and those that narrowly got into a likely passage or narrowly stayed out."""
    its_passage = passage_odds.repeat(np.diff(chains.firsts))
    narrowly_in = chains.odds + ADJACENCY < DOUBT
    inside = chains.beads[(its_passage > HOPELESS) & ((its_passage < CERTAIN) | narrowly_in)]

    boxes = chains.boxes[passage_odds > -1]
    near = beads[(odds + ADJACENCY > -DOUBT) & (beads[:, 1] - beads[:, 0] + beads[:, 3] - beads[:, 2] <= 3)]
    follows, precedes = (np.isin(_corners(near, side), _corners(boxes, 1 - side)) for side in (0, 1))
    return np.concatenate([inside, near[follows | precedes]])


def _corners(beads: np.ndarray, side: int) -> np.ndarray:
    """The starts (0) or the ends (1) of beads, each as one number."""
    return (beads[:, side] << 32) | beads[:, side + 2]
