"""Pairs in, and datasets out."""

import hashlib
import io
import json
import zipfile

import pandas as pd
import pytest
from lxml import etree

from annotations import judging, queue
from annotations.models import Pair, Project
from plagiarism.engine.features.names import FEATURES
from tests.web.helpers import NO, UNSURE, YES, after_a_pause, file, notices, url, user, work_off

TABLE = "Français;Anglais;Verdict\nLe chien dort.;The dog sleeps.;oui\nLe chat dort.;A ship sails.;peut-être\nUn roi.;A king.;\n"
COLUMNS = {"source": 0, "suspect": 1, "label": 2}


def imported(client, project, table=TABLE, name="pairs.csv", columns=COLUMNS):
    address = client.post(url("imports", project), {"file": file(name, table)}).url
    work_off()
    before, preview = project.pairs.count(), client.get(address)
    client.post(address, columns or preview.context["form"].initial)
    assert project.pairs.count() == before
    work_off()
    return client.get(address).text


def rows_of(client, project, **query):
    return [
        json.loads(line) for line in client.get(url("api-RowsFile", project, "jsonl"), query).getvalue().splitlines()
    ]


def test_an_import_names_bad_rows_adds_nothing_twice_and_takes_corrections(project, as_user):
    client = as_user("reviewer")
    assert "Row 3: the label “peut-être”" in imported(client, project)
    assert "Added: 0. Here already: 2, of which relabelled: 0." in imported(client, project)
    assert "Added: 1. Here already: 2, of which relabelled: 1." in imported(
        client, project, TABLE.replace("oui", "non").replace("peut-être", "0")
    )
    assert list(project.pairs.order_by("pk").values_list("label", "is_open")) == [(NO, False), ("", True), (NO, False)]
    assert None not in project.pairs.values_list("score", flat=True)


def test_a_models_labels_say_so_until_a_person_gives_one(project, as_user):
    imported(as_user("owner"), project, columns=COLUMNS | {"by_model": "on"})
    assert [(row["label"], row["labelled_by"]) for row in rows_of(as_user("owner"), project)] == [(1, "model")]
    judging.set_label(queue.waiting(project, user("annotator")).get(label=YES), user("annotator"), NO)
    assert [(row["label"], row["labelled_by"]) for row in rows_of(as_user("owner"), project)] == [(0, "person")]


@pytest.fixture
def judged(project, make_pair):
    pairs = [make_pair(suspect_passage='=Ні, "ні"\n😀 <&>', details={"source": {"page": "7"}}) for _ in range(2)] + [
        make_pair(),
        make_pair(),
    ]
    for pair, answers in ((pairs[0], [YES, UNSURE]), (pairs[2], [YES, NO])):
        for name, answer in zip(("annotator", "owner"), answers, strict=True):
            judging.set_label(pair, user(name), answer)
    judging.set_decision(pairs[1], user("owner"), "confirmed", kind="free_adaptation")
    return pairs


def test_pages_and_every_format_hold_the_same_rows(project, judged, as_user):
    after_a_pause()
    client, query = as_user("reviewer"), {"votes": "true", "features": "true"}
    rows = rows_of(client, project, **query)
    assert [(row["id"], row["label"], row["decided_by"], row["kind"], row["votes_unsure"]) for row in rows] == [
        (judged[0].pk, 1, "annotators", None, 1), (judged[1].pk, 1, "reviewer", "free_adaptation", 0),
    ]  # fmt: skip
    assert (rows[0]["source_file"], rows[0]["source_page"], rows[0]["source_start"]) == ("treatise.fr.txt", "7", 500)
    assert all(rows[0][name] is not None for name in FEATURES)
    assert all(vote["annotator"].startswith("annotator-") for vote in rows[0]["votes"])
    assert [vote["annotator"] for vote in rows_of(client, project, votes="names")[0]["votes"]] == ["annotator", "owner"]
    assert len(rows_of(client, project, unlabelled="true")) == 4
    first = client.get(url("api-Rows", project), query | {"page_size": 1}).json()
    assert first["results"] + client.get(first["next"]).json()["results"] == rows
    for suffix, read in (("csv", pd.read_csv), ("xlsx", pd.read_excel), ("parquet", pd.read_parquet)):
        table = read(io.BytesIO(client.get(url("download", project), query | {"file_format": suffix}).getvalue()))
        assert list(table.columns) == list(rows[0])
        assert table["suspect"][0] == "'" * (suffix == "csv") + judged[0].suspect_passage


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx"])
def test_an_export_imported_elsewhere_gives_the_same_pairs(project, judged, as_user, suffix):
    def kept(rows):
        return [
            {name: value for name, value in row.items() if name.startswith(("suspect", "source", "label"))}
            for row in rows
        ]

    elsewhere, exported = (
        Project.objects.get(name="Elsewhere"),
        as_user("owner").get(url("api-RowsFile", project, suffix)).getvalue(),
    )
    imported(as_user("outsider"), elsewhere, exported, f"export.{suffix}", None)
    assert kept(rows_of(as_user("outsider"), elsewhere)) == kept(rows_of(as_user("owner"), project))
    assert "Added: 0. Here already: 2, of which relabelled: 0" in imported(
        as_user("owner"), project, exported, f"export.{suffix}", None
    )


def test_a_passage_too_long_for_excel_is_refused_on_the_page(project, make_pair, as_user):
    judging.set_label(make_pair(suspect_passage="a" * 40_000), user("owner"), YES)
    assert "choose another format" in notices(
        as_user("owner").get(url("download", project), {"file_format": "xlsx"}, follow=True)
    )


def test_pan_has_the_detections_and_tmx_the_confirmed_pairs(project, judged, as_user):
    judging.set_decision(judged[3], user("owner"), "rejected")
    with zipfile.ZipFile(io.BytesIO(as_user("owner").get(url("api-Pan", project)).getvalue())) as archive:
        document = etree.fromstring(archive.read("essay.en.xml"))
    assert document.get("reference") == "essay.en.txt"
    assert [(each.get("this_offset"), each.get("this_length"), each.get("source_reference")) for each in document] == [
        (str(500 + number), "80", "treatise.fr.txt") for number in range(3)
    ]
    memory = etree.fromstring(as_user("owner").get(url("api-Tmx", project)).getvalue())
    assert memory.xpath("//seg/text()") == [judged[1].source_passage, judged[1].suspect_passage]


def test_a_frozen_dataset_never_changes_and_its_splits_share_no_passage(project, as_user):
    client = as_user("reviewer")
    assert "nothing to freeze" in notices(client.post(url("export", project), follow=True))
    table = "".join(f"source {number // 2},suspect {number},{number % 2},fr,en\n" for number in range(40))
    client.post(
        url("api-UploadList", project),
        {"purpose": "pairs", "file": file("a.csv", f"source,suspect,label,source_language,suspect_language\n{table}")},
    )
    work_off()
    client.post(url("export", project), {"name": "For the article"})
    work_off()
    Pair.objects.all().delete()
    dataset = client.get(url("api-DatasetDetail", project, 1)).json()
    assert (
        hashlib.sha256(client.get(url("api-DatasetFile", project, 1, "jsonl")).getvalue()).hexdigest()
        == dataset["checksum"]
    )
    counts = dataset["card"]["counts"]
    assert (counts["split"], counts["label"], counts["languages"]) == (
        {"train": 32, "validation": 4, "test": 4},
        {"0": 20, "1": 20},
        {"fr-en": 40},
    )
    splits = [
        pd.read_parquet(
            io.BytesIO(client.get(url("api-DatasetFile", project, 1, "parquet"), {"split": each}).getvalue())
        )
        for each in counts["split"]
    ]
    assert sum(each["source"].nunique() for each in splits) == 20
    assert dataset["checksum"] in client.get(url("data-card", project, 1)).text
