"""Retrains a project's classifier when its labels have changed."""

import dataclasses
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce, Now

from annotations.models import Answer, Event, Project
from plagiarism.detection import features
from plagiarism.detection.jobs import enqueue_once
from plagiarism.detection.models import ClassifierVersion, Job, Learner
from plagiarism.detection.scoring import described, features_version, rescore
from plagiarism.engine.learning.classifier import SEED, can_train, train

# A burst of labels is followed once, when it pauses. Labels that never pause wait no longer than the second.
PAUSE, LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=5)


def follow_new_labels() -> None:
    unseen = Event.objects.filter(project=OuterRef("pk"), pk__gt=Coalesce(OuterRef("learner__seen_event"), 0))
    paused = ~Exists(unseen.filter(created_at__gt=Now() - PAUSE))
    overdue = Exists(unseen.filter(created_at__lt=Now() - LONGEST_WAIT))
    projects = Project.objects.annotate(latest=Subquery(unseen.order_by("-pk").values("pk")[:1]))
    for project in projects.filter(paused | overdue, latest__isnull=False):
        with transaction.atomic():
            Learner.objects.update_or_create(project=project, defaults={"seen_event": project.latest})
            enqueue_once(project, Job.Kind.RETRAIN)


def retrain(job: Job) -> Callable[[], None]:
    project = job.project
    if (lacking := features.undescribed(project).labelled()).exists():
        store_features = features.describe(lacking)

        def store_and_come_back() -> None:
            store_features()
            enqueue_once(project, Job.Kind.RETRAIN)

        return store_and_come_back

    examples = described(project).labelled().order_by("pk")
    rows = list(examples.values_list("pk", "label", "features__values", "detection__search_score"))
    labels = [row[1] == Answer.PLAGIARIZED for row in rows]
    if not can_train(labels):
        return lambda: _serve(project, None)
    learned_from = {
        "plagiarized": [row[0] for row in rows if row[1] == Answer.PLAGIARIZED],
        "not_plagiarized": [row[0] for row in rows if row[1] != Answer.PLAGIARIZED],
        "features_version": features_version(),
    }
    number = project.classifiers.count()
    if unchanged := project.classifiers.filter(number=number, **learned_from).first():
        return lambda: _serve(project, unchanged)
    training = train([row[2] for row in rows], [row[3] for row in rows], labels)
    fitted = {
        "parameters": dataclasses.asdict(training.classifier),
        "scores": training.scores,
        "beats_search": training.beats_search,
    }
    return lambda: _serve(project, project.classifiers.create(number=number + 1, seed=SEED, **fitted, **learned_from))


def _serve(project: Project, version: ClassifierVersion | None) -> None:
    active = version if version and version.beats_search else None
    Learner.objects.update_or_create(project=project, defaults={"active": active, "error": ""})
    rescore(project)
