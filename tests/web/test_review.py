from annotations import judging
from tests.web.helpers import url, user


def test_a_decision_outranks_labels_until_it_is_reopened(project, pair, as_user):
    judging.set_label(pair, user("annotator"), "plagiarized")
    for outcome, label in (("rejected", "not_plagiarized"), ("reopened", "plagiarized")):
        as_user("reviewer").post(url("detection", project, pair), {"outcome": outcome, "reason": "<quoted>"})
        pair.refresh_from_db()
        assert pair.label == label
    assert as_user("owner").get(url("detection", project, pair)).text.count("&lt;quoted&gt;") == 2


def test_a_decision_leads_to_the_next_open_detection(project, make_pair, as_user):
    second, first, _near_miss = make_pair(0.6), make_pair(0.9), make_pair(0.2)
    client, confirm = as_user("reviewer"), {"outcome": "confirmed"}
    assert client.post(url("detection", project, first), confirm).url == url("detection", project, second)
    assert client.post(url("detection", project, second), confirm).url == url("detections", project)


def test_filters(project, make_pair, as_user):
    likely, near_miss, rescued = make_pair(0.9), make_pair(0.3), make_pair(0.2)
    judging.set_decision(rescued, user("owner"), "confirmed")

    def listed(**query):
        return list(as_user("reviewer").get(url("detections", project), query).context["page"])

    assert listed() == listed(source=likely.source_id) == [likely, rescued]
    assert listed(near_misses="on", state="open") == [likely, near_miss]
    assert listed(state="confirmed") == [rescued]
    assert listed(suspect="x") == []


def test_the_list_takes_few_queries(project, make_pair, as_user, django_assert_max_num_queries):
    for _ in range(20):
        judging.set_decision(make_pair(), user("owner"), "confirmed")
    client = as_user("reviewer")
    with django_assert_max_num_queries(8):
        client.get(url("detections", project))
