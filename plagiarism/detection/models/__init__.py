from plagiarism.detection.models.filters import FilterChoice, FilterVersion, Translation, Unscreened
from plagiarism.detection.models.jobs import Heartbeat, Job
from plagiarism.detection.models.learning import ClassifierVersion, Learner, PairFeatures, Study, Trial
from plagiarism.detection.models.runs import Comparison, Detection, Run, StoredWork
from plagiarism.detection.models.uploads import Upload, UploadChunk
from plagiarism.detection.models.words import Glossary, VectorSet

__all__ = [
    "ClassifierVersion", "Comparison", "Detection", "FilterChoice", "FilterVersion", "Glossary", "Heartbeat", "Job",
    "Learner", "PairFeatures", "Run", "StoredWork", "Study", "Translation", "Trial", "Unscreened", "Upload",
    "UploadChunk", "VectorSet",
]  # fmt: skip
