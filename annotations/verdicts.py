"""The one rule that turns what people said about a pair into what training, export and the queue use."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from annotations.models import Answer, Decider, Decision, Label, Outcome


class Verdict(NamedTuple):
    """Each is a field of `Pair`."""

    label: str
    decided_by: str
    kind: str
    outcome: str
    label_count: int
    yes_votes: int
    no_votes: int
    is_open: bool
    is_disputed: bool


def sum_up(
    decision: Decision | None, labels: Sequence[Label], imported: str, imported_from_model: bool, wanted: int
) -> Verdict:
    """A reviewer outranks the annotators' majority, and they outrank an imported label."""
    answers = Counter(label.answer for label in labels)
    yes, no = answers[Answer.PLAGIARIZED], answers[Answer.NOT_PLAGIARIZED]
    label = decided_by = ""
    if decision:
        label = Answer.PLAGIARIZED if decision.outcome == Outcome.CONFIRMED else Answer.NOT_PLAGIARIZED
        decided_by = Decider.ADJUDICATOR if decision.is_adjudication else Decider.REVIEWER
    elif yes != no:
        label, decided_by = Answer.PLAGIARIZED if yes > no else Answer.NOT_PLAGIARIZED, Decider.ANNOTATORS
    elif imported and not yes:
        label, decided_by = imported, Decider.IMPORT
    # What a model labelled is still for people to check.
    is_open = not decision and len(labels) < wanted and (not imported or imported_from_model)
    is_disputed = not decision and bool((yes and no) or (labels and not label and not is_open))
    kinds = Counter(each.kind for each in labels if each.kind).most_common(2)
    agreed = kinds[0][0] if kinds and (len(kinds) == 1 or kinds[0][1] > kinds[1][1]) else ""
    kind, outcome = (decision.kind, decision.outcome) if decision else (agreed, "")
    return Verdict(label, decided_by, kind, outcome, len(labels), yes, no, is_open, is_disputed)
