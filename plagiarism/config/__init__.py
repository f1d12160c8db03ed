"""Settings, Celery, URLs, the command line and the embedded services."""
