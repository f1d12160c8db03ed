"""`translatio filters`: the paper's experiment, on a folder of parallel documents."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from plagiarism.config.commands.printing import print_utf8, read_aloud
from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.filters import tuning
from plagiarism.engine.filters.profiles import make_profile, require_lexicon
from plagiarism.engine.filters.screening import METRICS, RULE_TITLES
from plagiarism.engine.language.names import language_code
from plagiarism.engine.language.terms import shipped_translator
from plagiarism.engine.reading.collections import InputFile, files_at, work_and_language


def tune_filters(folder: Path, languages: list[str], as_json: bool) -> None:
    codes = [language_code(each) for each in languages]
    if len(set(codes) - {""}) < 2:
        raise TranslatioError("--languages needs two different languages.")
    for code in codes:
        require_lexicon(code)
    pairs, translator = _parallel_files(folder, codes), shipped_translator()
    works = np.arange(len(pairs))
    split = tuning.split(works, works)
    first, second = (
        [make_profile(read_aloud(file).content, code, file.path.name, translator) for file in files]
        for code, files in zip(codes, zip(*pairs, strict=True), strict=True)
    )
    corpus = tuning.Corpus(first, second, np.eye(len(pairs), dtype=np.int8))
    train, test = corpus.only(*split.train), corpus.only(*split.test)
    report = tuning.report(train, test, tuning.tune(train))
    print_utf8([json.dumps(report, indent=2), "\n"] if as_json else _as_text(report))


def _parallel_files(folder: Path, codes: list[str]) -> list[tuple[InputFile, InputFile]]:
    if not folder.exists():
        raise TranslatioError(f"There is no folder {folder}.")
    first, second = sides = [dict[str, InputFile]() for _ in codes]
    for file in files_at(folder):
        work, code = work_and_language(file.path)
        if code in codes and (earlier := sides[codes.index(code)].setdefault(work, file)) is not file:
            raise TranslatioError(f"{earlier.path} and {file.path} are one document twice: remove one.")
    if not (works := [work for work in first if work in second]):
        raise TranslatioError(f"{folder} has no two files named NAME.{codes[0]}.txt and NAME.{codes[1]}.txt.")
    if alone := len(first) + len(second) - 2 * len(works):
        print(f"Documents without a counterpart, which are left out: {alone:,}.", file=sys.stderr)
    return [(first[work], second[work]) for work in works]


def _as_text(report: dict[str, Any]) -> Iterator[str]:
    def line(title: str, *cells: object) -> str:
        return (
            f"{title:18}"
            + "".join(f"{cell:>10.3f}" if isinstance(cell, float) else f"{cell or '':>10}" for cell in cells).rstrip()
            + "\n"
        )

    pairs = report["parallel_pairs"]
    yield f"{pairs['train']} parallel pairs to train on and {pairs['test']} to test; "
    yield f"every other pair is a negative. k is {report['k']}.\n\n"
    yield line("", "Accuracy", "", "", "F1")
    yield line("", *("training", "best δ", "testing") * 2)
    for rule, title in RULE_TITLES.items():
        yield line(title, *(report[rule][metric][each] for metric in METRICS for each in ("train", "delta", "test")))
    yield line("Always no", report["baseline"]["train"], "", report["baseline"]["test"], 0.0, "", 0.0)
