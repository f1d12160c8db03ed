import math

import numpy as np
import pytest

from benchmarks.measures import measure
from benchmarks.peer import mine


def passage(start, end, source="b"):
    return {"suspect": "a", "source": source} | {
        f"{side}_{edge}": offset for side in ("suspect", "source") for edge, offset in (("start", start), ("end", end))
    }


def test_plagdet_as_worked_out_on_paper():
    # One case is found in two parts that cover 3/4 of it, one is missed, and one detection has the wrong source.
    result = measure([passage(0, 100), passage(200, 300)], [passage(0, 50), passage(75, 125), passage(200, 300, "c")])
    recall, precision = (0.75 + 0) / 2, (1 + 0.5 + 0) / 3
    f1 = 2 * recall * precision / (recall + precision)
    assert result == pytest.approx((f1 / math.log2(1 + 2), precision, recall, 1, 1))


def test_the_peer_pairs_each_sentence_with_its_twin():
    vectors = np.eye(8) + 0.3
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert [(i, j) for i, j, _ in mine(vectors, vectors[::-1])] == [(i, 7 - i) for i in range(8)]
