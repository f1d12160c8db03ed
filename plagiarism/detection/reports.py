"""A suspect's report, with the versions of the models behind it."""

from django.template import Engine

from annotations.models import Text
from annotations.printed import render_report
from annotations.reports import report_on
from plagiarism.detection.models import Comparison, Learner


def report_html(suspect: Text) -> str:
    project = suspect.project
    methods = list(Comparison.objects.filter(suspect=suspect).values_list("method", flat=True))
    searches = " and ".join(sorted({method.split()[0] for method in methods})) or "not run"
    version = Learner.of(project).serving
    models = (
        f"search {searches}, against {len(methods):,} of {project.texts.filter(side='source').count():,} sources, "
        f"scored by {f'classifier {version}'.lower() if version else 'the shipped model'}, "
        f"threshold {project.threshold:.0%}"
    )
    return render_report(Engine.get_default(), [report_on(suspect, project.threshold)], models)
