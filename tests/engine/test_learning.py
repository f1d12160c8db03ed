import dataclasses
import json

import numpy as np
import pytest

from plagiarism.engine.features.names import FEATURES
from plagiarism.engine.features.pairs import describe_pairs
from plagiarism.engine.learning.classifier import Classifier, train
from plagiarism.engine.search.index import Document
from tests.texts import BORROWINGS, passage


def test_features_tell_a_translation_from_its_neighbour():
    english = Document(passage(*BORROWINGS[1][:3]), "en")
    right, wrong = (Document(passage(*BORROWINGS[row][3:]), "fr") for row in (1, 2))
    translation, neighbour, wordless = describe_pairs(
        [(english, right), (english, wrong), (english, Document("…", "fr"))]
    )
    assert set(translation) == set(FEATURES)
    for name in ("encoder", "suspect_coverage", "source_coverage"):
        assert translation[name] > neighbour[name] + 0.25
    assert np.isfinite(list(wordless.values())).all()


def examples(count):
    chance = np.random.default_rng(0)
    labels = [number % 2 == 0 for number in range(count)]
    return [{"telling": 100 + 4 * label + chance.normal(), "noise": chance.normal()} for label in labels], labels


def test_a_classifier_survives_as_json():
    features, labels = examples(60)
    stored = json.dumps(dataclasses.asdict(train(features, [0.9] * 60, labels).classifier))
    probabilities = Classifier(**json.loads(stored)).probabilities(features, [0.9] * 60)
    assert np.mean((np.array(probabilities) > 0.5) == labels) > 0.9


@pytest.mark.parametrize(
    ("count", "search_is_right", "wins"), [(60, False, True), (60, True, False), (10, False, False)]
)
def test_it_wins_only_with_enough_labels_and_a_lower_error(count, search_is_right, wins):
    features, labels = examples(count)
    scores = [0.999 if label or not search_is_right else 0.001 for label in labels]
    assert train(features, scores, labels).beats_search == wins
