"""A suspect's borrowings, summed up for its overview and its report."""

from django.db.models import Q

from annotations.models import Kind, Outcome, Pair, Text
from annotations.models.pairs import BEST_FIRST, cite
from plagiarism.engine.findings import Citation
from plagiarism.engine.report import ATTRIBUTED, CONFIRMED, UNREVIEWED, Chapter, Entry, Shares, Span, chapter, shares_of

MOST_UNREVIEWED = 200


def state_of(outcome: str, kind: str) -> str:
    return (
        ATTRIBUTED if kind == Kind.ATTRIBUTED_QUOTATION else CONFIRMED if outcome == Outcome.CONFIRMED else UNREVIEWED
    )


def cite_whole(text: Text) -> Citation:
    return cite(text, text.language, None, None, {})


def shares(suspect: Text, threshold: float) -> tuple[Shares, dict[Citation, Text]]:
    """The shares, and the text behind each source that they cite."""
    pairs = Pair.objects.filter(suspect=suspect).shown(threshold)
    rows = list(pairs.values_list("source", "suspect_start", "suspect_end", "outcome", "kind"))
    texts = Text.objects.in_bulk({row[0] for row in rows})
    # Two texts can have every detail in common, so the id tells their citations apart.
    cited = {pk: cite_whole(text)._replace(start=pk) for pk, text in texts.items()}
    spans = [Span(cited[source], start or 0, end or 0, state_of(*said)) for source, start, end, *said in rows]
    return shares_of(spans, suspect.characters), {cited[pk]: text for pk, text in texts.items()}


def report_on(suspect: Text, threshold: float) -> Chapter:
    shown = Pair.objects.filter(suspect=suspect).shown(threshold).values_list("pk", flat=True)
    unreviewed = Q(outcome="") & ~Q(kind=Kind.ATTRIBUTED_QUOTATION)
    ids = [*shown.exclude(unreviewed), *shown.filter(unreviewed).order_by(*BEST_FIRST)[:MOST_UNREVIEWED]]
    listed = Pair.objects.filter(pk__in=ids).with_texts().select_related("decision__user").order_by("pk")
    entries = (Entry(pair.finding(), state_of(pair.outcome, pair.kind), _note(pair)) for pair in listed)
    return chapter(cite_whole(suspect), shares(suspect, threshold)[0], entries)


def _note(pair: Pair) -> str:
    if not pair.outcome:
        return f"Annotators: {pair.get_label_display().lower()}." if pair.label else ""
    decision = pair.decision
    said = f"{decision.get_outcome_display()} by {decision.user} on {decision.updated_at:%Y-%m-%d}."
    return " ".join(filter(None, [said, pair.kind and f"{pair.get_kind_display()}.", decision.reason]))
