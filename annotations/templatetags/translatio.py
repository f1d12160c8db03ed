"""Template filters. They need no settings, because the command line's report uses them too."""

from datetime import timedelta

from django.template import Library

from plagiarism.engine.language.names import LANGUAGES

register = Library()


@register.filter
def probability(score: float) -> str:
    """A detection is evidence, so it never reads as 100%."""
    return "> 99%" if score > 0.99 else "< 1%" if score < 0.01 else f"{score:.0%}"


@register.filter
def language(code: str) -> str:
    return LANGUAGES[code]


@register.filter
def duration(time: timedelta) -> str:
    seconds = max(1, round(time.total_seconds()))
    return f"{seconds} s" if seconds < 100 else f"{round(seconds / 60)} min"
