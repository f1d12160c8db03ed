"""Stores labels and decisions with their history, and keeps each pair's verdict in step with them."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from annotations.models import Action, Answer, Decision, Event, Label, Pair, Project, Skip, User
from annotations.verdicts import sum_up

MOST_AT_ONCE = 500


@transaction.atomic
def set_label(
    pair: Pair, user: User, answer: str, comment: str = "", kind: str = "", made_at: datetime | None = None
) -> None:
    """`answer` can also be `Action.SKIPPED` or `Action.WITHDRAWN`. `made_at` is for one that arrives late."""
    pair = lock(pair)
    if made_at and _own_events(pair.project, user).filter(pair=pair, created_at__gt=made_at).exists():
        return
    if answer not in Answer.values:
        comment = kind = ""
    mine = pair.labels.filter(user=user).values_list("answer", "comment", "kind").first()
    if mine is None:
        mine = (Action.SKIPPED if pair.skips.filter(user=user).exists() else Action.WITHDRAWN, "", "")
    elif answer == Action.SKIPPED:  # moving on from a pair must not cost its label
        return
    # The same again is a double submit.
    if mine != (answer, comment, kind):
        _put(pair, user, answer, comment, kind)


def last_undoable(project: Project, user: User) -> Event | None:
    return _own_events(project, user).filter(undoes=None, undone_by=None).order_by("-pk").first()


@transaction.atomic
def undo(event: Event) -> None:
    """Go back to what its user had said before, unless they have said something else since."""
    pair = lock(Pair(pk=event.pair_id))
    standing = _own_events(pair.project, event.user).filter(pair=pair, undoes=None, undone_by=None)
    match list(standing.order_by("-pk")[:2]):
        case [last, before] if last == event:
            _put(pair, event.user, before.action, before.comment, before.kind, undoes=event)
        case [last] if last == event:
            _put(pair, event.user, Action.WITHDRAWN, undoes=event)


def _own_events(project: Project, user: User) -> QuerySet[Event]:
    return project.events.filter(user=user, action__in=[*Answer.values, Action.SKIPPED, Action.WITHDRAWN])


def _put(pair: Pair, user: User, action: str, comment: str = "", kind: str = "", undoes: Event | None = None) -> None:
    if action in Answer.values:
        Label.objects.bulk_create(
            [Label(project=pair.project, pair=pair, user=user, answer=action, comment=comment, kind=kind)],
            update_conflicts=True,
            unique_fields=["pair", "user"],
            update_fields=["answer", "comment", "kind", "updated_at"],
        )
    else:
        pair.labels.filter(user=user).delete()
    pair.skips.filter(user=user).delete()
    if action == Action.SKIPPED:
        Skip.objects.create(pair=pair, user=user)
    pair.claims.filter(user=user).delete()
    record(pair, user, action, comment, kind, undoes)


@transaction.atomic
def set_decision(pair: Pair, user: User, outcome: str, reason: str = "", kind: str = "") -> None:
    """Confirm or reject a pair, or with `Action.REOPENED` take that back."""
    pair = lock(pair)
    current = Decision.objects.filter(pair=pair)
    if outcome == Action.REOPENED:
        if current.delete()[0]:
            record(pair, user, outcome, reason)
    elif not current.filter(user=user, outcome=outcome, reason=reason, kind=kind).exists():
        ruling = {"user": user, "outcome": outcome, "reason": reason, "kind": kind}
        Decision.objects.update_or_create(ruling, ruling | {"is_adjudication": pair.is_disputed}, pair=pair)
        record(pair, user, outcome, reason, kind)


def decide_many(pairs: Iterable[Pair], user: User, outcome: str, reason: str = "", kind: str = "") -> int:
    """Each in its own transaction, so that two reviewers cannot wait for each other. Returns how many there were."""
    count = 0
    for pair in pairs:
        try:
            set_decision(pair, user, outcome, reason, kind)
        except Pair.DoesNotExist:
            continue
        count += 1
    return count


def lock(pair: Pair) -> Pair:
    """The pair as it is now. Two people would otherwise each sum it up without the other. Raises if it is gone."""
    pairs = Pair.objects.select_for_update(of=["self"]).select_related("project")
    return pairs.defer("suspect_passage", "source_passage", "alignment", "links").get(pk=pair.pk)


def record(pair: Pair, user: User, action: str, comment: str = "", kind: str = "", undoes: Event | None = None) -> None:
    """For a pair that `lock` gave."""
    Event.objects.create(
        project_id=pair.project_id, pair=pair, user=user, action=action, comment=comment, kind=kind, undoes=undoes
    )
    verdict = sum_up(
        Decision.objects.filter(pair=pair).first(),
        list(pair.labels.all()),
        pair.imported_label,
        pair.imported_from_model,
        pair.project.annotators_per_pair,
    )
    Pair.objects.filter(pk=pair.pk).update(has_history=True, **verdict._asdict())


def recount(project: Project) -> None:
    """After a change in how many annotators see a pair. Only pairs with some labels can be affected."""
    pairs = Pair.objects.filter(project=project, outcome="", label_count__gt=0)
    wanting = pairs.filter(label_count__lt=project.annotators_per_pair)
    for group, is_open in (
        (wanting.filter(is_open=False).exclude(imported_label__gt="", imported_from_model=False), True),
        (pairs.filter(is_open=True, label_count__gte=project.annotators_per_pair), False),
    ):
        group.filter(label="", yes_votes=0).update(is_disputed=not is_open)
        group.update(is_open=is_open)
