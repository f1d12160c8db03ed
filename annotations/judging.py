"""Stores labels and decisions, and keeps each pair's final label in step with them."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from annotations.models import Answer, Decision, Event, Label, Pair, Project, User
from annotations.models.pairs import PairQuerySet


def final_label(outcome: str | None, answers: Sequence[str]) -> str:
    """The label that training and export use: the reviewer's, or else the majority's among those who were sure."""
    if outcome:
        return Answer.PLAGIARIZED if outcome == Decision.Outcome.CONFIRMED else Answer.NOT_PLAGIARIZED
    lead = answers.count(Answer.PLAGIARIZED) - answers.count(Answer.NOT_PLAGIARIZED)
    return Answer.PLAGIARIZED if lead > 0 else Answer.NOT_PLAGIARIZED if lead < 0 else ""


def queue(project: Project, user: User) -> PairQuerySet:
    """The pairs that still want this user's label, in the order in which they are shown."""
    mine = Label.objects.filter(pair=OuterRef("pk"), user=user)
    wanted = Pair.objects.filter(project=project, label_count__lt=project.annotators_per_pair, decision=None)
    return wanted.filter(~Exists(mine)).order_by(F("priority").desc(), "id")


@transaction.atomic
def set_label(pair: Pair, user: User, answer: str, comment: str = "") -> None:
    _lock(pair)
    # The same answer again is a double submit.
    if not pair.labels.filter(user=user, answer=answer, comment=comment).exists():
        Label.objects.update_or_create(pair=pair, user=user, defaults={"answer": answer, "comment": comment})
        _record(pair, user, answer, comment)


@transaction.atomic
def set_decision(pair: Pair, user: User, outcome: str, reason: str = "") -> None:
    """Confirm or reject a pair, or with `Event.REOPENED` take that back."""
    _lock(pair)
    current = Decision.objects.filter(pair=pair)
    if outcome == Event.REOPENED:
        if current.delete()[0]:
            _record(pair, user, outcome, reason)
    elif not current.filter(user=user, outcome=outcome, reason=reason).exists():
        Decision.objects.update_or_create(pair=pair, defaults={"user": user, "outcome": outcome, "reason": reason})
        _record(pair, user, outcome, reason)


def _lock(pair: Pair) -> None:
    """Two people on one pair would each sum up the labels without the other's. Raises if the pair is gone."""
    Pair.objects.select_for_update().values("pk").get(pk=pair.pk)


def _record(pair: Pair, user: User, action: str, comment: str) -> None:
    Event.objects.create(project_id=pair.project_id, pair=pair, user=user, action=action, comment=comment)
    answers = list(pair.labels.values_list("answer", flat=True))
    outcome = Decision.objects.filter(pair=pair).values_list("outcome", flat=True).first()
    Pair.objects.filter(pk=pair.pk).update(
        label=final_label(outcome, answers), label_count=len(answers), has_history=True
    )
