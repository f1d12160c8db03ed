"""/healthz, for monitors and for `serve` itself."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from kombu.exceptions import OperationalError as BrokerError

from plagiarism.config.celery import app
from plagiarism.detection.models import Heartbeat


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"database": True, "broker": True, "worker": False}
    try:
        parts["worker"] = Heartbeat.worker_alive()
    except DatabaseError:
        parts["database"] = False
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except BrokerError:
        parts["broker"] = False
    states = {name: "ok" if working else "down" for name, working in parts.items()}
    return JsonResponse(states, status=200 if all(parts.values()) else 503)
