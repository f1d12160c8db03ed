"""Keeps the engine's work on texts in PostgreSQL."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from annotations.models import Text
from plagiarism.detection.models import StoredWork
from plagiarism.engine.parallel import slices
from plagiarism.engine.store import Key


class DatabaseStore:
    """Work is stored under its text, so that it goes when the text does and is never shared between projects."""

    def __init__(self, texts: Iterable[Text]) -> None:
        self._ids = {text.digest: text.pk for text in texts}

    def load(self, keys: Sequence[Key]) -> dict[Key, bytes]:
        wanted = defaultdict(list)
        for owner, name in keys:
            wanted[owner].append(name)
        return {
            (owner, name): bytes(value)
            for owner, names in wanted.items()
            for part in slices(len(names), 5000)
            for name, value in StoredWork.objects.filter(text=self._ids[owner], name__in=names[part]).values_list(
                "name", "value"
            )
        }

    def save(self, values: Mapping[Key, bytes]) -> None:
        # Sorted, or two workers that store the same rows could deadlock.
        rows = [
            StoredWork(text_id=self._ids[owner], name=name, value=values[owner, name]) for owner, name in sorted(values)
        ]
        StoredWork.objects.bulk_create(rows, ignore_conflicts=True)
