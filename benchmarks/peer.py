"""The peer: LaBSE over every sentence, mined by ratio margin (Artetxe and Schwenk, ACL 2019)."""

import itertools
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.measures import Passage, measure
from plagiarism.engine.language.sentences import split_sentences
from plagiarism.engine.parallel import parallel_map, slices
from plagiarism.engine.reading.files import read_file

NEIGHBOURS = 4
# Margins, gaps in sentences and lengths in characters, of which each set gets its own best.
SETTINGS = list(itertools.product(np.arange(1.0, 1.5, 0.025), (1, 2, 3, 4), (0, 50, 75, 100, 150)))


class Sentence(NamedTuple):
    file: str
    start: int
    end: int
    text: str


Mined = list[tuple[int, int, float]]


def read_sentences(folder: Path) -> list[Sentence]:
    texts = {path.name: read_file(path) for path in sorted(folder.iterdir())}
    return [
        Sentence(name, start, end, " ".join(text[start:end].split()))
        for name, text in texts.items()
        for start, end in split_sentences(text).tolist()
    ]


def mine(suspects: np.ndarray, sources: np.ndarray) -> Mined:
    """One-to-one matches with their margins, in the suspects' order."""
    ours, theirs = suspects.astype(np.float32), sources.astype(np.float32)
    (forward, forward_cosines), (backward, backward_cosines) = _nearest(ours, theirs), _nearest(theirs, ours)
    i = np.concatenate([np.arange(len(ours)).repeat(NEIGHBOURS), backward.ravel()])
    j = np.concatenate([forward.ravel(), np.arange(len(theirs)).repeat(NEIGHBOURS)])
    cosines = np.concatenate([forward_cosines.ravel(), backward_cosines.ravel()])
    margins = 2 * cosines / (forward_cosines.mean(axis=1)[i] + backward_cosines.mean(axis=1)[j])
    matches: dict[int, tuple[int, int, float]] = {}
    taken = set()
    for row in np.argsort(-margins)[: (margins >= 1).sum()]:
        if i[row] not in matches and j[row] not in taken:
            matches[i[row]] = (int(i[row]), int(j[row]), float(margins[row]))
            taken.add(j[row])
    return sorted(matches.values())


def _nearest(queries: np.ndarray, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    def block(rows: slice) -> tuple[np.ndarray, np.ndarray]:
        cosines = queries[rows] @ vectors.T
        best = np.argpartition(cosines, -NEIGHBOURS)[:, -NEIGHBOURS:].copy()
        return best, np.take_along_axis(cosines, best, 1)

    nearest, cosines = zip(*parallel_map(block, slices(len(queries), 512)), strict=True)
    return np.concatenate(nearest), np.concatenate(cosines)


def best_passages(
    mined: Mined, suspects: list[Sentence], sources: list[Sentence], cases: Sequence[Passage]
) -> list[Passage]:
    """The passages under the settings that score best on these very cases, which flatters the peer."""
    results = (_passages(mined, suspects, sources, *each) for each in SETTINGS)
    return max((each for each in results if len(each) < 5 * len(cases)), key=lambda each: measure(cases, each).plagdet)


def ranked_passages(mined: Mined, suspects: list[Sentence], sources: list[Sentence]) -> list[Passage]:
    return sorted(_passages(mined, suspects, sources, 1, 2, 75), key=lambda each: -each["score"])


def _passages(
    mined: Mined, suspects: list[Sentence], sources: list[Sentence], lowest: float, gap: int, length: int
) -> list[Passage]:
    """Join neighbouring matches, and keep the runs that are long enough and hold one match above `lowest`."""
    runs: list[Mined] = []
    for i, j, margin in mined:
        for run in reversed(runs[-gap:]):
            last_i, last_j, _ = run[-1]
            same_files = (suspects[i].file, sources[j].file) == (suspects[last_i].file, sources[last_j].file)
            if same_files and i - last_i <= gap and 0 < j - last_j <= gap:
                run.append((i, j, margin))
                break
        else:
            runs.append([(i, j, margin)])
    passages = []
    for run in runs:
        (i, j, _), (last_i, last_j, _), score = run[0], run[-1], max(margin for _, _, margin in run)
        if score >= lowest and suspects[last_i].end - suspects[i].start >= length:
            ours = {
                "suspect": suspects[i].file,
                "suspect_start": suspects[i].start,
                "suspect_end": suspects[last_i].end,
            }
            theirs = {"source": sources[j].file, "source_start": sources[j].start, "source_end": sources[last_j].end}
            passages.append({**ours, **theirs, "score": score})
    return passages


def stock_vectors(sentences: list[str], work: Path) -> tuple[np.ndarray, float]:
    """Vectors from sentence-transformers, and the seconds that it took, not counting its start."""
    environment = work / "peer"
    if not environment.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    python = environment / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "torch==2.13.0", "sentence-transformers"], check=True)
    (work / "sample.json").write_text(json.dumps(sentences))
    subprocess.run(
        [python, Path(__file__).with_name("stock_encoder.py"), work / "sample.json", work / "stock.npz"], check=True
    )
    with np.load(work / "stock.npz") as result:
        return result["vectors"], float(result["seconds"])
