"""Reads a file into the text that every offset refers to."""

import re
from collections.abc import Callable
from pathlib import Path, PurePath

from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.reading.html import read_epub, read_html, read_markdown
from plagiarism.engine.reading.limits import check_size, file_bytes
from plagiarism.engine.reading.office import read_docx, read_odt
from plagiarism.engine.reading.pdf import read_pdf
from plagiarism.engine.reading.plain import read_plain
from plagiarism.engine.reading.tei import read_tei
from plagiarism.engine.reading.texts import ReadText

READERS: dict[str, Callable[[bytes, str], ReadText]] = {
    **dict.fromkeys((".txt", ".text"), read_plain),
    **dict.fromkeys((".md", ".markdown"), read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_html),
    **dict.fromkeys((".xml", ".tei"), read_tei),
    ".docx": read_docx,
    ".odt": read_odt,
    ".epub": read_epub,
    ".pdf": read_pdf,
}
FORMAT_NAMES = "plain text, Markdown, HTML, TEI, DOCX, ODT, EPUB or PDF"
_LETTER = re.compile(r"[^\W\d_]")


def suffix_of(name: str) -> str:
    return PurePath(name).suffix.lower()


def read_file(path: Path) -> str:
    return read_bytes(file_bytes(path), path.name).content


def read_bytes(data: bytes, name: str) -> ReadText:
    """The text has LF line ends, composed accents and no control characters."""
    if (suffix := suffix_of(name) or ".txt") not in READERS:
        raise TranslatioError(f"{name} is in a format that cannot be read: save it as {FORMAT_NAMES}.")
    check_size(len(data), name)
    text = READERS[suffix](data, name) if data.strip() else ReadText("")
    if not _LETTER.search(text.content):
        raise TranslatioError(f"{name} is empty: it holds no words.")
    return text
