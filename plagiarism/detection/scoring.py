"""Gives detections the score of whatever serves the project: its classifier, or else the search."""

from django.db import connection
from django.db.models import F, Model

from annotations.models import Pair, Project
from annotations.models.pairs import PairQuerySet
from plagiarism.detection.models import ClassifierVersion, Detection
from plagiarism.engine.features.names import FEATURES_VERSION
from plagiarism.engine.learning.classifier import Classifier
from plagiarism.engine.search.plan import search_version


def features_version() -> str:
    return f"{FEATURES_VERSION}/{search_version()}"


def described(project: Project) -> PairQuerySet:
    """The detected pairs whose features a classifier can read."""
    detected = Pair.objects.filter(project=project, detection__isnull=False)
    return detected.filter(features__method__startswith=f"{features_version()} ")


def serving_version(project: Project) -> ClassifierVersion | None:
    """The active classifier, unless an upgrade has changed the features that it learned from."""
    return project.classifiers.filter(pk=F("project__learner__active"), features_version=features_version()).first()


def rescore(project: Project, pair_ids: list[int] | None = None) -> None:
    detections = Detection.objects.filter(pair__project=project)
    if pair_ids is not None:
        detections = detections.filter(pk__in=pair_ids)
    scores = dict(detections.values_list("pk", "search_score"))
    if version := serving_version(project):
        features = dict(described(project).filter(detection__in=detections).values_list("pk", "features__values"))
        probabilities = Classifier(**version.parameters).probabilities(
            list(features.values()), [scores[pk] for pk in features]
        )
        scores.update(zip(features, probabilities, strict=True))
    _set_column(Detection, "score", scores)
    _set_column(Pair, "priority", scores)


def _set_column(model: type[Model], column: str, values: dict[int, float]) -> None:
    """`bulk_update` builds a CASE with a branch for each row, which is slow for a large project."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {model._meta.db_table} SET {column} = new_value"
            " FROM unnest(%s::bigint[], %s::float8[]) AS given(new_id, new_value)"
            f" WHERE {model._meta.pk.column} = new_id AND {column} <> new_value",
            [list(values), list(values.values())],
        )
