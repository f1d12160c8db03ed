"""Tunes the filters of each two languages on a project's labelled texts."""

from collections import defaultdict
from functools import partial

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from annotations.library import document_labels
from annotations.models import Project, Text
from plagiarism.detection.filters.choices import Serving, serving
from plagiarism.detection.filters.profiles import profiles_of
from plagiarism.detection.jobs import Storer, enqueue_once
from plagiarism.detection.models import FilterVersion, Job
from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.filters import tuning
from plagiarism.engine.filters.profiles import Profile
from plagiarism.engine.filters.screening import Parameters, filters_version, pair_name
from plagiarism.engine.learning.rules import SEED

# Two texts in the alphabetical order of their languages, and whether they are parallel.
Labelled = list[tuple[Text, Text, bool]]


def tune(job: Job) -> Storer:
    project = job.project
    labels = document_labels(project)
    texts = project.texts.in_bulk({pk for both in labels for pk in both})
    profiles = profiles_of(texts.values())
    by_languages: dict[str, Labelled] = defaultdict(list)
    for both, is_parallel in sorted(labels.items()):
        first, second = sorted((texts[pk] for pk in both), key=lambda text: text.language)
        if first in profiles and second in profiles and first.language != second.language:
            by_languages[pair_name(first.language, second.language)].append((first, second, is_parallel))
    results: dict[str, FilterVersion | str | None] = {}
    for languages in {*by_languages, *project.filter_choices.values_list("languages", flat=True)}:
        try:
            results[languages] = _new_version(project, languages, by_languages[languages], profiles)
        except TranslatioError as error:
            results[languages] = str(error)
    return partial(_store, project, results)


def _store(project: Project, results: dict[str, FilterVersion | str | None]) -> None:
    for languages, result in results.items():
        choice, _ = project.filter_choices.get_or_create(languages=languages)
        choice.problem = result if isinstance(result, str) else ""
        if isinstance(result, FilterVersion):
            result.save()
            if result.contest["wins"] and not choice.is_pinned:
                choice.active = result
        elif choice.problem and not choice.is_pinned:
            choice.active = None
        choice.save()
    enqueue_once(project, Job.Kind.SCREEN)


def _new_version(
    project: Project, languages: str, labelled: Labelled, profiles: dict[Text, Profile]
) -> FilterVersion | None:
    """None if the last one was tuned on these very labels."""
    learned_from = {"labels": [[a.pk, b.pk, said] for a, b, said in labelled], "filters_version": filters_version()}
    sides = [
        sorted(texts, key=lambda text: text.digest)
        for texts in ({row[0] for row in labelled}, {row[1] for row in labelled})
    ]
    truth, works = _truth(labelled, *sides)
    split = tuning.split(*works)
    versions = project.filter_versions.filter(languages=languages)
    if versions.filter(number=(number := versions.count()), **learned_from).exists():
        return None
    corpus = tuning.Corpus([profiles[each] for each in sides[0]], [profiles[each] for each in sides[1]], truth)
    train, test = corpus.only(*split.train), corpus.only(*split.test)
    parameters, rival = tuning.tune(train), serving(project, languages)
    seen = set(rival.version.trained_on if rival.version else ())
    unseen = (
        np.array([each for each in rows if side[each].pk not in seen], np.intp)
        for side, rows in zip(sides, split.test, strict=True)
    )
    return FilterVersion(
        project=project,
        languages=languages,
        number=number + 1,
        parameters=parameters.as_json(),
        seed=SEED,
        trained_on=[side[each].pk for side, rows in zip(sides, split.train, strict=True) for each in rows],
        report=tuning.report(train, test, parameters),
        plotted=tuning.plotted(train, parameters),
        contest={
            "wins": _wins(corpus.only(*unseen), parameters, rival),
            "rival": rival.version and rival.version.number,
        },
        **learned_from,
    )


def _truth(labelled: Labelled, first: list[Text], second: list[Text]) -> tuple[np.ndarray, list[np.ndarray]]:
    """The table of truth, and each text's work. Two texts that each have another translation are not parallel."""
    places = {text: place for place, text in enumerate([*first, *second])}
    rows, columns, said = np.array([(places[a], places[b], each) for a, b, each in labelled], int).reshape(-1, 3).T
    links = sparse.coo_array((said[said == 1], (rows[said == 1], columns[said == 1])), (len(places),) * 2)
    works = connected_components(links, directed=False)[1]
    is_paired = np.bincount(works)[works] > 1
    both_paired = is_paired[: len(first), None] & is_paired[len(first) :]
    truth = np.where(both_paired, works[: len(first), None] == works[len(first) :], tuning.UNKNOWN).astype(np.int8)
    truth[rows, columns - len(first)] = said
    # A text with no translation goes to the same half as one that it was set against.
    for text, other in (*zip(rows, columns, strict=True), *zip(columns, rows, strict=True)):
        if not is_paired[text] and is_paired[other]:
            works[text] = works[other]
    return truth, np.split(works, [len(first)])


def _wins(unseen: tuning.Corpus, parameters: Parameters, rival: Serving) -> bool:
    """By the joint filter's F1 on texts that neither was tuned on, and at a tie by the two simple filters'."""

    def standing(its: Parameters) -> tuple[float, float]:
        f1 = {rule: result["f1"] for rule, result in tuning.results(unseen, its).items()}
        return f1["joint"], f1["zipf"] + f1["frequency"]

    return bool((unseen.truth == 1).any()) and standing(parameters) > standing(rival.parameters)
