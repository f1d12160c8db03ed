"""Text in, evidence out. Plain Python: nothing here knows Django or Celery."""
