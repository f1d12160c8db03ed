"""Every route, as every kind of visitor."""

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from annotations.invitations import invite
from annotations.models import Invitation, Project
from tests.web.helpers import url, user

VISITORS = ["anonymous", "outsider", "annotator", "reviewer", "owner"]
# The first visitor who gets in.
ROUTES = {
    "anonymous": "login logout invitation healthz schema",
    "outsider": "projects new-project example password tokens revoke-token api-projects",
    "annotator": "overview annotate label my-labels",
    "reviewer": "texts text start-run cancel-run run-progress detections detection classifier export "
    "dataset dataset-csv dataset-jsonl",
    "owner": "project-settings delete-project members change-member revoke-invitation remove-text",
}
NEEDS = {name: visitor for visitor, names in ROUTES.items() for name in names.split()}


def routes(patterns, parameters=()):
    for each in patterns:
        own = (*parameters, *each.pattern.converters)
        if not isinstance(each, URLResolver):
            yield each.name, own
        elif each.app_name != "admin":
            yield from routes(each.url_patterns, own)


@pytest.fixture
def ids(project, pair):
    invitation = Invitation(project=project, created_by=user("owner"))
    invite(invitation)
    member = project.memberships.get(user__username="annotator")
    return {
        "project_id": project.pk, "pair_id": pair.pk, "text_id": pair.source_id, "member_id": member.pk,
        "invitation_id": invitation.pk, "token_id": 0,
    }  # fmt: skip


def visit(client, name, ids):
    parameters = dict(routes(get_resolver().url_patterns))[name]
    path = reverse(name, args=[ids[each] for each in parameters])
    response = client.get(path)
    return client.post(path) if response.status_code == 405 else response


def test_every_route_is_listed():
    assert set(dict(routes(get_resolver().url_patterns))) == set(NEEDS)


@pytest.mark.parametrize("name", [name for name, visitor in NEEDS.items() if visitor != "anonymous"])
def test_only_the_needed_role_gets_in(name, ids, as_user):
    anonymous = visit(Client(), name, ids)
    assert anonymous.status_code == 401 or anonymous.url.startswith("/login/")
    for visitor in VISITORS[1 : VISITORS.index(NEEDS[name])]:
        assert visit(as_user(visitor), name, ids).status_code == (404 if visitor == "outsider" else 403)
    assert visit(as_user(NEEDS[name]), name, ids).status_code in ((404,) if name == "revoke-token" else (200, 302))


@pytest.mark.parametrize("name", ["text", "remove-text", "detection", "change-member", "revoke-invitation", "label"])
def test_owning_one_project_opens_nothing_of_another(name, ids, as_user):
    elsewhere = Project.objects.get(name="Elsewhere")
    response = visit(as_user("outsider"), name, ids | {"project_id": elsewhere.pk})
    assert response.status_code == 404 or (name, response.url) == ("label", url("annotate", elsewhere))


def test_the_user_list_is_for_admins(as_user):
    assert as_user("owner").get("/admin/annotations/user/").status_code == 302


def test_guessing_passwords_locks_the_login(client, project):
    statuses = [client.post(url("login"), {"username": "owner", "password": "guess"}).status_code for _ in range(10)]
    assert statuses == [200] * 9 + [429]
