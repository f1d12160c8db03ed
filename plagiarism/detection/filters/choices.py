"""Which parameters serve each two languages, and when the workers have to look again."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import CharField, Exists, F, OuterRef, Value
from django.db.models.functions import Cast, Concat

from annotations.library import note_change
from annotations.models import Project
from plagiarism.detection.jobs import enqueue_once, visit_free
from plagiarism.detection.models import FilterVersion, Job, Learner
from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.filters.screening import GENERAL, Parameters, filters_version, is_pair_name, shipped_filters


class Serving(NamedTuple):
    version: FilterVersion | None
    title: str
    parameters: Parameters
    report: dict[str, Any]
    plotted: dict[str, Any]


def serving(project: Project, languages: str) -> Serving:
    choices = project.filter_choices.filter(languages=languages, active__filters_version=filters_version())
    if (choice := choices.select_related("active").first()) and (version := choice.active):
        return Serving(version, str(version), Parameters.from_json(version.parameters), version.report, version.plotted)
    title = "The shipped parameters" if languages in shipped_filters() else "The general parameters"
    shipped = shipped_filters().get(languages) or shipped_filters()[GENERAL]
    return Serving(None, title, Parameters.from_json(shipped["parameters"]), shipped["report"], shipped["plotted"])


@transaction.atomic
def choose(project: Project, languages: str, version: FilterVersion | None, *, pinned: bool = False) -> None:
    if not is_pair_name(languages):
        raise TranslatioError(
            f"There are no filters for “{languages}”: name two languages in alphabetical order, as in en-uk."
        )
    if version and version.filters_version != filters_version():
        raise TranslatioError(f"{version} was tuned by an earlier release, which read the texts in another way.")
    note_change(project)
    project.filter_choices.update_or_create(languages=languages, defaults={"active": version, "is_pinned": pinned})


def follow_libraries(**only: object) -> None:
    """Ask for tuning, and then screening, wherever the texts, their labels or the filters have changed."""
    state = Concat(Value(f"{filters_version()} "), Cast("library_changes", CharField()))
    # Once for a whole drop of files, and not for each.
    reading = Job.objects.filter(project=OuterRef("pk"), kind=Job.Kind.READ, has_failed=False)
    projects = Project.objects.filter(~Exists(reading), **only).annotate(state=state)

    def follow(project: Any) -> None:
        Learner.objects.update_or_create(project=project, defaults={"screened": project.state})
        if project.texts.exists() or project.filter_choices.exists():
            enqueue_once(project, Job.Kind.TUNE)

    visit_free(projects.exclude(learner__screened=F("state")), follow)
