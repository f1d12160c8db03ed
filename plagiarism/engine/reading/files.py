"""Reads a file into the text that every offset refers to."""

import math
import re
import unicodedata
from pathlib import Path, PurePath

from charset_normalizer import from_bytes

from plagiarism.engine.errors import TranslatioError

SUFFIXES = (".txt", ".text", ".md")
MAX_BYTES = 50_000_000
# Left to choose among all code pages, the detector takes short French texts for Baltic ones.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "koi8_u"]
_LINE_END = re.compile(r"\r+\n|[\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]")
_LETTER = re.compile(r"[^\W\d_]")


def read_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(MAX_BYTES + 1), path.name)
    except OSError as error:
        raise TranslatioError(f"Cannot read {path}: {error.strerror}.") from error


def read_bytes(data: bytes, name: str) -> str:
    """The file's text, with LF line ends, composed accents and no control characters."""
    if PurePath(name).suffix.lower() not in (*SUFFIXES, ""):
        raise TranslatioError(f"{name} is not a plain text file: save it as .txt.")
    if len(data) > MAX_BYTES:
        raise TranslatioError(f"{name} is larger than the limit of {MAX_BYTES // 1_000_000} MB: split it.")
    readings = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=math.inf)
    # Bytes are hardly ever valid UTF-8 by accident, yet a few odd symbols can rank a code page above it.
    decoded = min(readings, key=lambda reading: not reading.encoding.startswith("utf"))
    text, controls = _CONTROL.subn("", _LINE_END.sub("\n", str(decoded)))
    if controls > 2 + len(text) / 20:
        raise TranslatioError(f"{name} is binary, or text in an unknown encoding: save it as UTF-8 text.")
    text = unicodedata.normalize("NFC", text)
    if not _LETTER.search(text):
        raise TranslatioError(f"{name} is empty: it holds no words.")
    return text
