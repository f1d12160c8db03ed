"""Adding, correcting and removing a project's texts."""

from pathlib import PurePath

from django.db import transaction
from django.db.models import Q

from annotations.models import Pair, Project, Text
from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.language.identify import identify_language
from plagiarism.engine.reading.files import read_bytes
from plagiarism.engine.store import digest


def add_text(
    project: Project,
    side: str,
    file_name: str,
    data: bytes,
    *,
    title: str = "",
    author: str = "",
    year: int | None = None,
    language: str = "",
) -> Text:
    content = read_bytes(data, file_name)
    details = {
        "title": title or PurePath(file_name).stem,
        "author": author,
        "year": year,
        "language": language or identify_language(content),
        "file_name": file_name,
        "content": content,
        "characters": len(content),
        "words": len(content.split()),
    }
    text, is_new = Text.objects.get_or_create(project=project, side=side, digest=digest(content), defaults=details)
    if not is_new:
        raise TranslatioError(f"{file_name} is already a {side} here, as “{text.title}”.")
    return text


@transaction.atomic
def save_details(text: Text) -> None:
    text.project.lock()
    text.save(update_fields=["title", "author", "year", "language"])
    Pair.objects.filter(suspect=text).update(suspect_language=text.language)
    Pair.objects.filter(source=text).update(source_language=text.language)


@transaction.atomic
def remove_text(text: Text) -> None:
    text.project.lock()
    pairs = Pair.objects.filter(Q(suspect=text) | Q(source=text))
    # Locked first, so that no label can arrive between the count and the deletion.
    if judged := sum(pairs.select_for_update().values_list("has_history", flat=True)):
        raise TranslatioError(f"“{text.title}” stays, because people have judged {judged} of its pairs.")
    pairs.only("pk").delete()
    text.delete()
