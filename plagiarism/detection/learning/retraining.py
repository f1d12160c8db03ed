"""Retrains a project's classifier, and lets it serve if it is better."""

import dataclasses

import numpy as np

from annotations.models import Project
from plagiarism.detection.jobs import Storer, enqueue_once, nothing
from plagiarism.detection.learning import features
from plagiarism.detection.learning.changes import current_learner
from plagiarism.detection.learning.examples import load_examples
from plagiarism.detection.learning.scoring import activate
from plagiarism.detection.models import ClassifierVersion, Job, Learner, Study
from plagiarism.engine.learning.algorithms import fit
from plagiarism.engine.learning.contest import Examples, Incumbent, held_out_probabilities, judge, scores_of
from plagiarism.engine.learning.evaluation import can_train
from plagiarism.engine.learning.folds import grouped_folds
from plagiarism.engine.learning.rules import FEWEST_TO_SERVE, SEED


def retrain(job: Job) -> Storer:
    project, learner = job.project, current_learner(job.project)
    if lacking := list(features.undescribed(learner).labelled().values_list("pk", flat=True)):
        return _describe_first(job, learner, lacking)
    ids, examples = load_examples(learner)
    if not can_train(examples.labels):
        return lambda: _step_down(project)
    learned_from = {
        "plagiarized": ids[examples.labels].tolist(),
        "not_plagiarized": ids[~examples.labels].tolist(),
        "features_version": learner.method,
    }
    number = project.classifiers.count()
    # Without a study, made or on its way, the last version had stepped down, and has to earn its place again.
    is_studied = project.jobs.filter(kind=Job.Kind.STUDY).exists() or Study.objects.filter(project=project).exists()
    if is_studied and project.classifiers.filter(number=number, **learned_from).exists():
        return nothing
    rival, folds = learner.serving, grouped_folds(examples.labels, examples.groups)
    held_out = held_out_probabilities(examples, folds)
    verdict = judge(examples, held_out, _incumbent(rival, ids, examples) if rival else None)
    version = ClassifierVersion(
        project=project,
        number=number + 1,
        parameters=dataclasses.asdict(fit(examples.names, examples.table, examples.labels)),
        seed=SEED,
        label_count=len(ids),
        scores={**scores_of(examples.labels, held_out), "method": folds.method},
        contest={**verdict._asdict(), "rival": rival and rival.number},
        **learned_from,
    )

    def store() -> None:
        version.save()
        now = Learner.of(project)
        # Meanwhile an owner may have chosen a version, or changed the glossary.
        if not now.is_pinned and (now.serving, now.method) == (rival, learner.method):
            activate(project, version if verdict.wins else rival if len(ids) >= FEWEST_TO_SERVE else None)
        enqueue_once(project, Job.Kind.STUDY)

    return store


def _describe_first(job: Job, learner: Learner, lacking: list[int]) -> Storer:
    if len(lacking) > features.BATCH:
        return features.in_batches(job, Job.Kind.LABELLED_FEATURES, lacking)
    store_features = features.describe(learner, lacking)

    def store_and_come_back() -> None:
        store_features()
        enqueue_once(job.project, Job.Kind.RETRAIN)

    return store_and_come_back


def _incumbent(version: ClassifierVersion, ids: np.ndarray, examples: Examples) -> Incumbent:
    seen = np.where(examples.labels, np.isin(ids, version.plagiarized), np.isin(ids, version.not_plagiarized))
    return Incumbent(version.classifier, seen)


def _step_down(project: Project) -> None:
    Study.objects.filter(project=project).delete()
    if not Learner.of(project).is_pinned:
        activate(project, None)
