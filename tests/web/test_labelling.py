import threading

import pytest
from django.db import connection

from annotations import judging
from annotations.models import Event, Label, User
from tests.web.helpers import notices, url, user

YES, NO, UNSURE = "plagiarized", "not_plagiarized", "unsure"


@pytest.mark.parametrize(
    ("outcome", "answers", "label"),
    [
        (None, [YES, YES, NO], YES), (None, [NO, UNSURE, UNSURE], NO), (None, [YES, NO], ""), (None, [UNSURE], ""),
        ("rejected", [YES, YES], NO), ("confirmed", [], YES),
    ],
)  # fmt: skip
def test_final_label(outcome, answers, label):
    assert judging.final_label(outcome, answers) == label


def test_the_queue_goes_from_likeliest_down_and_ends(project, make_pair, as_user):
    low, high, client = make_pair(0.2), make_pair(0.9), as_user("annotator")
    for pair in (high, low):
        assert client.get(url("annotate", project)).url == url("label", project, pair)
        client.post(url("label", project, pair), {"answer": YES})
    assert "Nothing to label" in client.get(url("annotate", project)).text


def test_a_pair_waits_for_as_many_annotators_as_the_project_wants(project, pair):
    project.annotators_per_pair = 2
    judging.set_label(pair, user("annotator"), YES)
    assert [judging.queue(project, user(name)).count() for name in ("annotator", "reviewer")] == [0, 1]
    judging.set_label(pair, user("reviewer"), YES)
    assert judging.queue(project, user("owner")).count() == 0


def test_a_double_submit_stores_one_label_and_a_change_stays_in_the_history(project, pair, as_user):
    for answer in (YES, YES, NO, "maybe"):
        as_user("annotator").post(url("label", project, pair), {"answer": answer})
    assert Label.objects.get().answer == NO
    assert list(Event.objects.order_by("pk").values_list("action", flat=True)) == [YES, NO]


def test_annotators_are_blind(project, pair, as_user):
    judging.set_label(pair, user("reviewer"), YES, "a telltale remark")
    for page in (url("label", project, pair), url("overview", project), url("my-labels", project)):
        text = as_user("annotator").get(page).text
        assert "87%" not in text
        assert "telltale" not in text
    assert "87%" in as_user("reviewer").get(url("detection", project, pair)).text


def test_a_label_for_a_vanished_pair_says_so(project, pair, as_user):
    response = as_user("annotator").post(url("label", project, pair.pk + 1), {"answer": YES}, follow=True)
    assert "That pair is gone" in notices(response)


@pytest.mark.django_db(transaction=True)
def test_simultaneous_labels_are_all_counted(pair):
    users = [User.objects.create_user(f"annotator{number}") for number in range(6)]
    together = threading.Barrier(2 * len(users))

    def label(who):
        together.wait()
        judging.set_label(pair, who, YES)
        connection.close()

    threads = [threading.Thread(target=label, args=[each]) for each in users * 2]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    pair.refresh_from_db()
    assert (pair.label_count, Event.objects.count()) == (6, 6)
