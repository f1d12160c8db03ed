"""Input past a limit is refused, by a process that is not allowed the memory to take it in."""

import resource
import subprocess
import zipfile

import pytest

from plagiarism.engine.reading import limits
from tests.installation import TRANSLATIO

CAP = 900_000_000


def bomb(path, member, megabytes):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as file,
    ):
        file.writelines(b"<p/>" * 250_000 for _ in range(megabytes))


def sparse(path):
    with path.open("wb") as file:
        file.truncate(20 * limits.MAX_BYTES)


def laughs(path):
    entities = "".join(f'<!ENTITY a{level + 1} "{f"&a{level};" * 10}">' for level in range(10))
    path.write_text(f'<!DOCTYPE TEI [<!ENTITY a0 "ha">{entities}]><TEI>&a10;</TEI>')


CASES = {
    "bomb.zip": (lambda path: bomb(path, "a.txt", 1100), "text", "unpacks to more than"),
    "bomb.docx": (lambda path: bomb(path, "word/document.xml", 100), "text", "tags"),
    "large.pdf": (sparse, "text", "larger than the limit"),
    "laughs.xml": (laughs, "text", "not XML"),
    "deep.xml": (lambda path: path.write_text("<TEI>" * 1_000_000), "text", "depth"),
    "line.txt": (lambda path: path.write_text("a" * (limits.MAX_CHARACTERS + 1)), "text", "characters"),
    "line.csv": (lambda path: path.write_text("source,suspect\na," + "b" * 30_000_000), "score", "past the limit"),
}


@pytest.mark.parametrize("name", CASES)
def test_input_past_a_limit_is_refused_under_a_cap_on_memory(tmp_path, name):
    write, command, cause = CASES[name]
    write(tmp_path / name)
    result = subprocess.run(
        [TRANSLATIO, command, tmp_path / name],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
    )
    [line] = result.stderr.splitlines()
    assert (name in line, cause in line, result.stdout) == (True, True, ""), line
