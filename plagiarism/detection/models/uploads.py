"""Files on their way in. They wait in PostgreSQL, since a worker shares no disk with the web server."""

import uuid

from django.db import models

from annotations.models import Project, Text, User


class Upload(models.Model):
    class Purpose(models.TextChoices):
        SUSPECT = "suspect"
        SOURCE = "source"
        CORPUS = "corpus"
        PAIRS = "pairs"

    class State(models.TextChoices):
        WAITING = "waiting"
        # A table of pairs, until someone has said which column is which.
        PREVIEW = "preview", "To confirm"
        DONE = "done"
        DUPLICATE = "duplicate", "Here already"
        FAILED = "failed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    # Files that came together, which a metadata sheet among them describes.
    drop = models.UUIDField(default=uuid.uuid4, db_index=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    # With its folders, if it came out of a ZIP.
    name = models.TextField()
    # What the user said about it: a text's details, or a table's columns.
    given = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    message = models.TextField(blank=True)
    # What was read: a sheet's rows, or a table's preview and problems.
    found = models.JSONField(default=dict)
    text = models.ForeignKey(Text, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class UploadChunk(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Chunk {self.pk}"
