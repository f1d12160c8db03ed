"""The names and limits of learning. Pages quote them, so this imports nothing."""

SEED = 0
# Chosen before any measuring: its probabilities are calibrated, and its score splits into a share for each feature.
DEFAULT = "logistic_regression"
TITLES = {
    "svc": "Support vectors",
    "decision_tree": "Decision tree",
    "nearest_neighbours": "Nearest neighbours",
    "naive_bayes": "Naive Bayes",
    "lda": "Linear discriminant",
    "qda": "Quadratic discriminant",
    "random_forest": "Random forest",
    DEFAULT: "Logistic regression",
}
MEASURES = ("accuracy", "precision", "recall", "f1")

FEWEST_OF_A_CLASS = 3
# With fewer labels than this, a win over the shipped model is too often luck.
FEWEST_TO_SERVE = 30
# A version and its successor are compared on at least so many labels that the older has not seen.
FEWEST_UNSEEN = 10
LEAVE_ONE_OUT_UP_TO = 200
FOLDS = 5
# Support vectors and nearest neighbours take quadratic time, so the eight are compared on a sample.
MOST_COMPARED = 5000
