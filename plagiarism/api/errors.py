from typing import Any

from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.defaults import page_not_found
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from plagiarism.engine.errors import TranslatioError


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """Every refusal is JSON with a `detail`. One for bad input also has `errors`, by field."""
    if isinstance(error, TranslatioError):
        return Response({"detail": str(error)}, 409)
    if isinstance(error, SuspiciousOperation | RecursionError):
        return Response(
            {
                "detail": "The request is too large."
                if isinstance(error, RequestDataTooBig)
                else "The request is malformed."
            },
            400,
        )
    # Something else deleted it while this request ran.
    response = exception_handler(NotFound() if isinstance(error, ObjectDoesNotExist) else error, context)
    if response and isinstance(error, ValidationError):
        response.data = {"detail": "The input is not valid.", "errors": response.data}
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """For an address that no view has."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": NotFound.default_detail}, status=404)
    return page_not_found(request, exception)
