"""`translatio detect`: the search on files."""

import sys
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from plagiarism.config.commands.output import WRITERS
from plagiarism.config.home import home
from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.findings import Finding
from plagiarism.engine.language.encoder import encoder
from plagiarism.engine.language.identify import identify_language
from plagiarism.engine.language.labse import model_folder
from plagiarism.engine.parallel import parallel_map
from plagiarism.engine.reading.files import read_file
from plagiarism.engine.search.index import Document, TextIndex
from plagiarism.engine.search.plan import THRESHOLD, batches
from plagiarism.engine.search.searcher import Searcher
from plagiarism.engine.store import FileStore, scratch_store

BATCH_BYTES = 3_000_000


def detect(
    suspects: list[Path], sources: list[Path], out: Path, *, thorough: bool, use_cache: bool, min_score: float | None
) -> None:
    write = WRITERS.get(out.suffix.lower())
    if write is None:
        raise TranslatioError(f"--out must end in one of {', '.join(WRITERS)}.")
    if not out.parent.is_dir() or out.is_dir():
        raise TranslatioError(f"Cannot write {out}: it must name a file in a folder that exists.")
    suspect_files, source_files = _named_files(suspects, out), _named_files(sources, out)
    # A file that cannot be read stops the search now, not after an hour.
    for path in (*suspect_files, *source_files):
        read_file(path)
    model_folder()
    # The search needs the encoder only after its first stages.
    threading.Thread(target=encoder).start()
    with closing(FileStore(home() / "detect-cache.sqlite3")) if use_cache else scratch_store() as store:
        searcher = Searcher(store, thorough, THRESHOLD if min_score is None else min_score)
        findings = sorted(_search(searcher, suspect_files, source_files), key=Finding.rank)
    with out.open("w", encoding="utf-8", newline="") as file:
        file.writelines(write(findings))
    print(f"{len(findings)} {'detection' if len(findings) == 1 else 'detections'} in {out}", file=sys.stderr)


def _named_files(paths: Sequence[Path], out: Path) -> dict[Path, str]:
    """Each file once, with the name that the output gives it: its own, or its path if two share one."""
    files: dict[Path, Path] = {}
    for path in paths:
        inside = sorted(each for each in path.rglob("*") if _is_visible_file(each, path)) if path.is_dir() else [path]
        if not (inside := [each for each in inside if each.resolve() != out.resolve()]):
            raise TranslatioError(f"{path} holds no text to read.")
        files |= {each.resolve(): each for each in inside}
    uses = Counter(path.name for path in files.values())
    names = {path: path.name if uses[path.name] == 1 else str(path) for path in files.values()}
    return {path: name.encode(errors="replace").decode() for path, name in names.items()}


def _is_visible_file(path: Path, folder: Path) -> bool:
    hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    return path.is_file() and not hidden and path.name.lower() not in ("thumbs.db", "desktop.ini")


def _search(searcher: Searcher, suspects: dict[Path, str], sources: dict[Path, str]) -> Iterator[Finding]:
    # A source is read again for each batch of suspects, but its language need not be found again.
    languages: dict[Path, str] = {}

    def index(path: Path) -> TextIndex:
        text = read_file(path)
        if path not in languages:
            languages[path] = identify_language(text)
        return searcher.index(Document(text, languages[path]))

    def batched(files: dict[Path, str]) -> list[list[Path]]:
        paths = list(files)
        return [paths[part] for part in batches([path.stat().st_size for path in paths], BATCH_BYTES)]

    with tqdm(desc="Searching", total=len(suspects) * len(sources), unit=" pairs", disable=None, leave=False) as bar:
        for suspect_paths in batched(suspects):
            ours = parallel_map(index, suspect_paths)
            for source_paths in batched(sources):
                theirs = parallel_map(index, source_paths)
                for i, j, match in searcher.search(ours, theirs):
                    names = (suspects[suspect_paths[i]], sources[source_paths[j]])
                    yield Finding.of(match, names, (ours[i].document, theirs[j].document))
                bar.update(len(ours) * len(theirs))
