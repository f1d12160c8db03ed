"""Reads an uploaded text, ZIP or metadata sheet."""

import io
from pathlib import PurePosixPath
from typing import Any

from annotations import library
from annotations.models import Text
from plagiarism.detection.intake.uploads import close, reads_upload, stage
from plagiarism.detection.jobs import Storer
from plagiarism.detection.models import Upload
from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.reading.collections import files_in_zip, work_and_language
from plagiarism.engine.reading.files import suffix_of
from plagiarism.engine.reading.metadata import SHEET_SUFFIXES, file_key, read_metadata


@reads_upload
def read(upload: Upload, data: bytes) -> Storer:
    suffix = suffix_of(upload.name)
    return (_unpack if suffix == ".zip" else _describe if suffix in SHEET_SUFFIXES else _add)(upload, data)


def _unpack(upload: Upload, data: bytes) -> Storer:
    if "/" in upload.name:
        raise TranslatioError(f"{upload.name} is a ZIP inside a ZIP: unpack it first.")
    files = files_in_zip(data, upload.name)

    def store() -> None:
        for file in files:
            same = {name: getattr(upload, name) for name in ("project", "user_id", "drop", "purpose", "given")}
            stage(Upload(name=f"{upload.name}/{file.path}", **same), lambda file=file: io.BytesIO(file.load()))  # type: ignore[misc]
        close(upload, Upload.State.DONE, f"Files unpacked: {len(files):,}.")

    return store


def _describe(upload: Upload, data: bytes) -> Storer:
    """A sheet corrects the texts that are here, and waits in `found` for those that came with it."""
    sheet = read_metadata(data, upload.name)

    def store() -> None:
        waiting = upload.project.uploads.filter(drop=upload.drop, state=Upload.State.WAITING)
        known = set(map(file_key, waiting.values_list("name", flat=True)))
        for text in upload.project.texts.filter(side=upload.purpose):
            if details := _row_for(text.file_name, sheet):
                known.add(file_key(text.file_name))
                vars(text).update(details)
                library.save_details(text)
        known |= {PurePosixPath(key).stem for key in known}
        # Files in a ZIP that is still packed cannot be told yet.
        unknown = [] if waiting.filter(name__iendswith=".zip").exists() else sorted(sheet.keys() - known)
        others = f" No text has the file name {', '.join(unknown[:5])}{' …' * (len(unknown) > 5)}." if unknown else ""
        close(upload, Upload.State.DONE, f"Rows read: {len(sheet):,}.{others}", found={"sheet": sheet})

    return store


def _row_for(file_name: str, sheet: dict[str, Any]) -> dict[str, Any]:
    key = file_key(file_name)
    return sheet.get(key) or sheet.get(PurePosixPath(key).stem) or {}


def _add(upload: Upload, data: bytes) -> Storer:
    path, given = PurePosixPath(upload.name), upload.given
    if upload.purpose == Upload.Purpose.CORPUS:
        work, language = work_and_language(path)
        if not work:
            raise TranslatioError(f"{path.name} does not say its language: name it like chapter1.en.txt.")
        given = {"title": path.stem[-300:], "language": language}
    text, remark = library.read_text(upload.project, upload.purpose, path.name[-255:], data, **given)

    def store() -> None:
        together = upload.project.uploads.filter(drop=upload.drop)
        for found in together.filter(found__has_key="sheet").values_list("found", flat=True):
            vars(text).update(_row_for(text.file_name, found["sheet"]))
        if (stored := library.store_text(text)) is text:
            close(upload, Upload.State.DONE, remark, text=text)
        else:
            close(upload, Upload.State.DUPLICATE, f"It is a {text.side} already, as “{stored.title}”.", text=stored)
        if upload.purpose == Upload.Purpose.CORPUS:
            _pair_with_translations(upload, stored, work)

    return store


def _pair_with_translations(upload: Upload, text: Text, work: str) -> None:
    candidates = upload.project.uploads.filter(drop=upload.drop, name__startswith=f"{work}.", text__isnull=False)
    ids = [
        pk for name, pk in candidates.values_list("name", "text") if work_and_language(PurePosixPath(name))[0] == work
    ]
    for other in Text.objects.filter(pk__in=ids).exclude(language=text.language):
        library.label_documents(text, other, upload.user, True)
