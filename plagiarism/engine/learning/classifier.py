"""A project's own classifier: logistic regression on the pair features and the search's score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

SEED = 0
FOLDS = 5
FEWEST_OF_A_CLASS = 3
# With fewer labels than this, a win in cross-validation is too often luck.
FEWEST_TO_SERVE = 30
SEARCH = "search"

Features = Mapping[str, float]


@dataclass(frozen=True)
class Classifier:
    """Plain numbers, so that a stored classifier outlives the version of scikit-learn that fitted it."""

    weights: dict[str, float]
    intercept: float

    def probabilities(self, features: Sequence[Features], search_scores: Sequence[float]) -> list[float]:
        table = _table(features, search_scores, list(self.weights))
        return expit(table @ np.array(list(self.weights.values())) + self.intercept).tolist()


@dataclass(frozen=True)
class Training:
    classifier: Classifier
    # Under "classifier" and "search": each measure, on labels that the classifier had not seen.
    scores: dict[str, dict[str, float]]
    beats_search: bool


def can_train(labels: Sequence[bool]) -> bool:
    return min(sum(labels), len(labels) - sum(labels)) >= FEWEST_OF_A_CLASS


def train(features: Sequence[Features], search_scores: Sequence[float], labels: Sequence[bool]) -> Training:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    names = [*sorted(features[0]), SEARCH]
    table, truth = _table(features, search_scores, names), np.array(labels)
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    folds = StratifiedKFold(min(FOLDS, truth.sum(), (~truth).sum()), shuffle=True, random_state=SEED)
    held_out = cross_val_predict(model, table, truth, cv=folds, method="predict_proba")[:, 1]
    scaler, regression = model.fit(table, truth)
    weights = regression.coef_[0] / scaler.scale_
    intercept = float(regression.intercept_[0] - weights @ scaler.mean_)
    searched = np.array(search_scores)
    gains = (searched - truth) ** 2 - (held_out - truth) ** 2
    return Training(
        Classifier(dict(zip(names, weights.tolist(), strict=True)), intercept),
        {"classifier": _measures(truth, held_out), SEARCH: _measures(truth, searched)},
        len(truth) >= FEWEST_TO_SERVE and bool(gains.mean() > gains.std() / np.sqrt(len(gains))),
    )


def _table(features: Sequence[Features], search_scores: Sequence[float], names: list[str]) -> np.ndarray:
    odds = logit(np.clip(search_scores, 1e-4, 1 - 1e-4))
    rows = [[own if name == SEARCH else row[name] for name in names] for row, own in zip(features, odds, strict=True)]
    return np.array(rows).reshape(-1, len(names))


def _measures(truth: np.ndarray, probabilities: np.ndarray) -> dict[str, float]:
    from sklearn.metrics import precision_recall_fscore_support

    said = probabilities >= 0.5
    precision, recall, f1, _ = precision_recall_fscore_support(truth, said, average="binary", zero_division=0)
    accuracy, brier = (said == truth).mean(), ((probabilities - truth) ** 2).mean()
    return {
        "accuracy": float(accuracy),
        "precision": float(precision),
        "recall": float(recall),
        "f1": float(f1),
        "brier": float(brier),
    }
