"""The three kinds of file that `translatio detect` writes."""

from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files

from plagiarism.config.home import TEMPLATE_FOLDER
from plagiarism.engine.findings import COLUMNS, Finding
from plagiarism.engine.search.plan import search_version
from plagiarism.engine.tables import csv_lines, json_lines


def _html(findings: Sequence[Finding]) -> Iterable[str]:
    from django.template import Context, Engine

    engine = Engine(dirs=[str(TEMPLATE_FOLDER)], builtins=["annotations.templatetags.translatio"])
    style = (files("annotations") / "static/translatio/reading.css").read_text()
    context = Context({"findings": findings, "style": style, "version": search_version()}, use_l10n=False, use_tz=False)
    return [engine.get_template("report.html").render(context)]


WRITERS: dict[str, Callable[[Sequence[Finding]], Iterable[str]]] = {
    ".jsonl": lambda findings: json_lines(map(Finding.as_dict, findings)),
    ".csv": lambda findings: csv_lines(COLUMNS, map(Finding.as_dict, findings)),
    ".html": _html,
}
