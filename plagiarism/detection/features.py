"""Computes the features that pairs lack, a batch at a time."""

from collections.abc import Callable

from django.db.models import Exists, OuterRef, Value
from django.db.models.functions import Concat

from annotations.models import Pair, Project
from annotations.models.pairs import PairQuerySet
from plagiarism.detection.jobs import enqueue_once
from plagiarism.detection.models import Job, PairFeatures
from plagiarism.detection.scoring import features_version, rescore
from plagiarism.engine.features.pairs import describe_pairs
from plagiarism.engine.search.index import Document

BATCH = 32


def undescribed(project: Project) -> PairQuerySet:
    """The pairs without current features, each with the `method` that current ones would have."""
    method = Concat(Value(f"{features_version()} "), "suspect_language", Value(" "), "source_language")
    current = PairFeatures.objects.filter(pair=OuterRef("pk"), method=OuterRef("method"))
    return Pair.objects.filter(project=project).annotate(method=method).filter(~Exists(current))


def describe(pairs: PairQuerySet) -> Callable[[], None]:
    """Compute a batch of `undescribed` pairs, and return the function that stores it."""
    columns = ("suspect_passage", "suspect_language", "source_passage", "source_language", "pk", "method")
    batch = list(pairs.values_list(*columns)[:BATCH])
    values = describe_pairs([(Document(*row[:2]), Document(*row[2:4])) for row in batch])

    def store() -> None:
        present = set(Pair.objects.filter(pk__in=[row[4] for row in batch]).values_list("pk", flat=True))
        rows = [
            PairFeatures(pair_id=pk, method=method, values=own)
            for (*_, pk, method), own in zip(batch, values, strict=True)
            if pk in present
        ]
        PairFeatures.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["pair"], update_fields=["method", "values"]
        )

    return store


def describe_next(job: Job) -> Callable[[], None]:
    project = job.project
    ids = list(undescribed(project).values_list("pk", flat=True)[:BATCH])
    store_features = describe(undescribed(project).filter(pk__in=ids))

    def store() -> None:
        store_features()
        rescore(project, ids)
        if len(ids) == BATCH:
            enqueue_once(project, Job.Kind.FEATURES)

    return store
