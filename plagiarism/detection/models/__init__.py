from plagiarism.detection.models.jobs import Heartbeat, Job
from plagiarism.detection.models.learning import ClassifierVersion, Learner, PairFeatures
from plagiarism.detection.models.runs import Comparison, Detection, Run, StoredWork

__all__ = [
    "ClassifierVersion",
    "Comparison",
    "Detection",
    "Heartbeat",
    "Job",
    "Learner",
    "PairFeatures",
    "Run",
    "StoredWork",
]
