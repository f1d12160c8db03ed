"""What several views share."""

from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from annotations.models import Pair, Text

CONTEXT = 400


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. An empty POST is still a submission."""
    return request.POST if request.method == "POST" else None


def page_of(request: HttpRequest, rows: Any, size: int = 25) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def surroundings(pair: Pair) -> dict[str, str]:
    """The text just before and after each passage, in whole words."""
    around = {}
    for side in Text.Side.values:
        text, start, end = (getattr(pair, side + field) for field in ("", "_start", "_end"))
        if text:
            before, after = text.excerpt(start - CONTEXT, start), text.excerpt(end, end + CONTEXT)
            around[f"{side}_before"] = "…" + before.split(" ", 1)[-1] if start > CONTEXT else before
            around[f"{side}_after"] = after.rsplit(" ", 1)[0] + "…" if end + CONTEXT < text.characters else after
    return around


def absolute_url(request: HttpRequest, name: str, *arguments: object) -> str:
    """A link to give to someone else: under the public address, if there is one."""
    return request.build_absolute_uri(settings.PUBLIC_URL + reverse(name, args=arguments))
