from django.urls import reverse

from annotations.library import add_text
from annotations.models import User
from plagiarism.detection import jobs
from plagiarism.detection.tasks import HANDLERS
from tests.texts import example


def url(name, *objects):
    return reverse(name, args=[getattr(each, "pk", each) for each in objects])


def user(name):
    return User.objects.get(username=name)


def add_example(project, side, name, **details):
    return add_text(project, side, name, example(name).encode(), **details)


def work_off():
    """Do here what a worker would, until no job is due."""
    while jobs.work_on_one(HANDLERS):
        pass


def notices(response):
    return " ".join(map(str, response.context["messages"]))
