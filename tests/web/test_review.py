import pytest

from annotations import agreement, judging
from annotations.models import Pair, User
from tests.web.helpers import NO, UNSURE, YES, url, user


def test_a_decision_outranks_labels_until_it_is_reopened(project, pair, as_user):
    judging.set_label(pair, user("annotator"), YES)
    for outcome, label in (("rejected", NO), ("reopened", YES)):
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
    likely, near_miss, rescued = make_pair(0.9), make_pair(0.3, source_language="la"), make_pair(0.2)
    judging.set_decision(rescued, user("owner"), "confirmed")
    project.texts.filter(side="source").update(author="Kervalan")

    def listed(**query):
        return list(as_user("reviewer").get(url("detections", project), query).context["page"])

    assert listed() == listed(source=likely.source_id) == listed(author="Kervalan") == [likely]
    assert listed(lowest=0, state="open") == [likely, near_miss]
    assert listed(lowest=25, highest=50) == listed(language="la", lowest=0) == [near_miss]
    assert listed(state="confirmed") == [rescued]
    assert listed(suspect="x") == []
    as_user("owner").post(url("set-threshold", project), {"threshold": 0.25})
    assert listed() == [likely, near_miss]


def test_the_list_and_the_admin_decide_in_bulk_and_record_it(project, make_pair, as_user):
    ids, _ = [make_pair().pk for _ in range(3)], User.objects.create_superuser("admin")
    as_user("reviewer").post(url("decide-many", project), {"pairs": ids[:2], "outcome": "confirmed", "reason": "Both"})
    as_user("admin").post(
        "/admin/annotations/pair/", {"action": "reject", "_selected_action": ids[1:], "reason": "No", "index": 0}
    )
    rulings = Pair.objects.order_by("pk").values_list("outcome", "decision__user__username", "decision__reason")
    assert list(rulings) == [
        ("confirmed", "reviewer", "Both"),
        ("rejected", "admin", "No"),
        ("rejected", "admin", "No"),
    ]
    listed = as_user("admin").get("/admin/annotations/pair/", {"state": "confirmed", "project__id__exact": project.pk})
    assert [each.pk for each in listed.context["cl"].result_list] == ids[:1]


def test_agreement_on_paper_and_adjudication(project, make_pair, as_user):
    for answers in ((YES, YES), (YES, YES), (NO, NO), (YES, NO), (UNSURE, NO)):
        pair = make_pair()
        for name, answer in zip(("annotator", "owner"), answers, strict=True):
            judging.set_label(pair, user(name), answer)
    summary = agreement.summary(project)
    # Five answers of yes and three of no, with one pair split: 1 - 7 / (5 * 3). Agreed 3/4, and 1/2 by chance.
    assert (summary["alpha"], summary["shared_pairs"], summary["kappas"][0]["kappa"]) == pytest.approx((8 / 15, 4, 0.5))
    [disputed] = as_user("reviewer").get(url("detections", project), {"state": "disputed"}).context["page"]
    judging.set_decision(disputed, user("reviewer"), "rejected")
    disputed.refresh_from_db()
    assert (disputed.label, disputed.decided_by, disputed.is_disputed) == (NO, "adjudicator", False)


def test_the_report_keeps_confirmed_unreviewed_and_attributed_apart(project, make_pair, as_user):
    places = ((0, 100), (50, 200), (300, 400), (500, 600), (700, 800))
    confirmed, _open, attributed, rejected, _weak = (
        make_pair(
            0.9 if start < 700 else 0.1, suspect_start=start, suspect_end=end, details={"source": {"page": "12–13"}}
        )
        for start, end in places
    )
    judging.set_decision(confirmed, user("owner"), "confirmed", "Word for word")
    judging.set_decision(attributed, user("owner"), "rejected", kind="attributed_quotation")
    judging.set_decision(rejected, user("owner"), "rejected")
    project.texts.filter(side="source").update(year=1800)
    project.texts.filter(side="suspect").update(year=1774)
    client, length = as_user("reviewer"), confirmed.suspect.characters
    shares = client.get(url("api-Borrowings", project, confirmed.suspect)).json()
    assert [shares[name] * length for name in ("borrowed", "confirmed", "unreviewed", "attributed")] == pytest.approx(
        [200, 100, 150, 100]
    )
    report = client.get(url("report", project, confirmed.suspect)).text
    assert [part.count("<article") for part in report.split("<h2>")] == [0, 1, 1, 1]
    for words in (
        "Confirmed by owner",
        "Word for word",
        "12–13",
        "dated later",
        "the shipped model",
        f"{200 / length:.1%}",
    ):
        assert words in report
