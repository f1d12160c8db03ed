"""Damaged files get a refusal, and never a crash. `make soak` tries far more of them."""

import io
import random
import re
import zipfile

import pytest

from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.reading.collections import files_in_zip
from plagiarism.engine.reading.files import read_bytes
from plagiarism.engine.reading.glossary import read_glossary
from plagiarism.engine.reading.metadata import read_metadata
from tests.engine.test_tables import FORMS, read
from tests.samples import EXPECTED, FILES, zipped

SEEDS = {
    **FILES,
    **{name: data.encode() if isinstance(data, str) else data for name, data in FORMS.items()},
    "paged.text": "\f".join(f"{number}\n{EXPECTED}" for number in range(3)).encode(),
    "all.zip": zipped({"a.md": FILES["work.md"], "б.txt": EXPECTED}),
}
_PIECE = re.compile(rb"<[^<>]*>|\w+|.", re.DOTALL)
ODD = [
    b"",
    b"\0",
    b"\xff",
    b'"',
    b"\n",
    b"\f",
    b"-",
    b"\xc2\xad",
    b"9" * 5000,
    b"null",
    b"[]",
    b"{}",
    b"\\ud800",
    b"&#1;",
    b"<p/>",
]


def damaged(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.7:  # or else hardly any change would get past the checksums
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice(sorted(members))
        return zipped(members | {name: damaged(members[name], chance)})
    pieces = _PIECE.findall(data)
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(pieces) + 1)
        new = [chance.choice(ODD), chance.choice(pieces or ODD), chance.randbytes(1)]
        pieces[place : place + chance.choice([0, 1, 1, 3, 30])] = [chance.choice(new)]
    return b"".join(pieces)


def read_every_way(data, name):
    if name.endswith(".zip"):
        return [lambda: [each.read() for each in files_in_zip(data, name)]]
    if name in FORMS:
        return [
            lambda: read(data, name),
            lambda: read_glossary(data, name, "fr", "en"),
            lambda: read_metadata(data, name),
        ]
    return [lambda: read_bytes(data, name).content.encode()]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", SEEDS)
@pytest.mark.parametrize("rounds", [40, pytest.param(1500, marks=pytest.mark.soak)])
def test_a_damaged_file_is_read_or_refused_by_name(name, rounds):
    refusals = []
    for seed in range(rounds):
        for attempt in read_every_way(damaged(SEEDS[name], random.Random(seed)), name):
            try:
                attempt()
            except TranslatioError as error:
                refusals.append(str(error))
    assert all(name in each or name == "all.zip" for each in refusals)
