import csv
import io
import json

import pytest
from django.core.management import call_command
from django.test import Client

from annotations import judging
from annotations.models import User
from plagiarism.api.dataset import COLUMNS
from plagiarism.api.models import Token
from plagiarism.api.serializers import DatasetRowSerializer
from tests.web.helpers import url, user


@pytest.fixture
def api(as_user):
    secret = as_user("reviewer").post(url("tokens"), {"name": "notebook"}).context["secret"]
    assert secret not in str(Token.objects.values())
    return Client(headers={"Authorization": f"Bearer {secret}"})


def test_pages_and_files_hold_the_same_labelled_pairs(project, make_pair, api):
    agreed, ruled, tied, _unlabelled = make_pair(suspect_passage='=Ні, "ні"\n😀'), make_pair(), make_pair(), make_pair()
    for pair, answers in ((agreed, ["plagiarized", "unsure"]), (tied, ["plagiarized", "not_plagiarized"])):
        for name, answer in zip(("annotator", "owner"), answers, strict=True):
            judging.set_label(pair, user(name), answer)
    judging.set_decision(ruled, user("owner"), "rejected")

    rows = [json.loads(line) for line in api.get(url("dataset-jsonl", project)).getvalue().splitlines()]
    summary = [
        (row["id"], row["label"], row["decided_by"], row["votes_plagiarized"], row["votes_unsure"]) for row in rows
    ]
    assert summary == [(agreed.pk, 1, "annotators", 1, 1), (ruled.pk, 0, "reviewer", 0, 0)]
    assert (rows[0]["suspect"], rows[0]["source_file"]) == (agreed.suspect_passage, "treatise.fr.txt")

    first = api.get(url("dataset", project), {"page_size": 1}).json()
    assert first["results"] + api.get(first["next"]).json()["results"] == rows

    table = api.get(url("dataset-csv", project), headers={"Accept": "text/csv"}).getvalue().decode("utf-8-sig")
    assert [row["suspect"] for row in csv.DictReader(io.StringIO(table))] == [
        "'" + agreed.suspect_passage,
        ruled.suspect_passage,
    ]


def test_a_token_sees_its_users_projects(api):
    assert [(each["name"], each["role"]) for each in api.get(url("api-projects")).json()["results"]] == [
        ("Sea-lights", "reviewer")
    ]


def test_only_its_user_revokes_a_token(api, as_user):
    for name, status in (("owner", 200), ("reviewer", 401)):
        as_user(name).post(url("revoke-token", Token.objects.get()))
        assert api.get(url("api-projects")).status_code == status


def test_a_deactivated_users_token_is_refused(api):
    User.objects.update(is_active=False)
    assert api.get(url("api-projects")).status_code == 401


def test_the_schema_is_valid_and_names_every_column(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert list(DatasetRowSerializer().fields) == list(COLUMNS)


def test_the_migrations_match_the_models():
    output = io.StringIO()
    call_command("makemigrations", "--check", "--dry-run", stdout=output)
    assert "No changes" in output.getvalue()
