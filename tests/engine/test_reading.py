import codecs
import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.language.identify import identify_language
from plagiarism.engine.reading.files import read_bytes
from tests.texts import example

NAMES = ["essay.en.txt", "treatise.fr.txt", "article.ru.txt", "thesis.uk.txt"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_unicode_files_read_alike(name, encoding, line_end):
    assert read_bytes(example(name).replace("\n", line_end).encode(encoding), name).content == example(name)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("treatise.fr.txt", "cp1252"),
        ("article.ru.txt", "cp1251"),
        ("thesis.uk.txt", "cp1251"),
        ("thesis.uk.txt", "koi8_u"),
    ],
)
def test_code_pages(name, encoding):
    assert read_bytes(example(name).encode(encoding), name).content == example(name)


def test_decomposed_accents_and_control_characters():
    text = example("treatise.fr.txt")
    assert read_bytes(unicodedata.normalize("NFD", text).replace(".", ".\0", 1).encode(), "a.txt").content == text


@given(st.sampled_from(NAMES), st.integers(300, 3000), st.text(st.characters(categories=["L", "N", "P", "S", "Zs"])))
def test_clean_utf8_is_the_file_itself(name, length, oddity):
    text = unicodedata.normalize("NFC", f"{example(name)[:length]} {oddity}")
    assert read_bytes(text.encode(), "a.txt").content == text


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.txt", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "a.txt", "empty"),
        (random.Random(0).randbytes(5000), "a.txt", "binary"),
    ],
    ids=["empty", "blank", "binary"],
)
def test_refusals_name_the_file_and_the_cause(data, name, cause):
    with pytest.raises(TranslatioError, match=f"{name}.*{cause}"):
        read_bytes(data, name)


@pytest.mark.parametrize("name", NAMES)
def test_the_language_of_most_of_the_text_wins(name):
    preface = "Dieses Buch wurde von Freiwilligen abgeschrieben und darf frei kopiert werden. " * 5
    assert identify_language(preface + example(name)) == name.split(".")[1]
