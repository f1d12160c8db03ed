from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from plagiarism.engine.reading.limits import MAX_REQUEST_BYTES

Respond = Callable[[HttpRequest], HttpResponse]


def refuse_large_requests(respond: Respond) -> Respond:
    """Before the body is read: Django would first write all of it to disk, for anyone who sends it."""

    def checked(request: HttpRequest) -> HttpResponse:
        stated = request.META.get("CONTENT_LENGTH") or ""
        size = float(stated) if stated.isdecimal() else 0
        if size > MAX_REQUEST_BYTES:
            return _refusal(
                f"One upload can have {MAX_REQUEST_BYTES // 10**9} GB at most: send the files in parts.", 413
            )
        # The API checks its token before it reads a body.
        is_stranger = not request.path.startswith("/api/") and not request.user.is_authenticated
        if size > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) and is_stranger:
            return _refusal("Log in, and then upload the files again.", 403)
        return respond(request)

    return checked


def _refusal(words: str, status: int) -> HttpResponse:
    return HttpResponse(words, "text/plain; charset=utf-8", status)
