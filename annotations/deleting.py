"""Deletes many pairs, in bounded memory."""

from annotations.models import Pair
from annotations.models.pairs import PairQuerySet
from plagiarism.engine.parallel import slices


def delete_pairs(pairs: PairQuerySet) -> None:
    """Django would load them all at once, with their passages."""
    ids = list(pairs.values_list("pk", flat=True))
    for part in slices(len(ids), 5000):
        Pair.objects.filter(pk__in=ids[part]).only("pk").delete()
