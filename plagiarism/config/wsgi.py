"""The web application."""

from django.core.wsgi import get_wsgi_application

import plagiarism.config.celery  # noqa: F401  (names the settings, and lets views send tasks)

application = get_wsgi_application()
