from typing import Any

from rest_framework.throttling import UserRateThrottle


class Throttle(UserRateThrottle):
    """Each web process counts in its own memory, so the API works on while Redis is down."""

    def get_ident(self, request: Any) -> str:
        # Not X-Forwarded-For, which a client can set to anything.
        return request.META.get("REMOTE_ADDR", "")
