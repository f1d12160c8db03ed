from datetime import timedelta

import pytest
from django.db.models import F

from annotations import judging
from annotations.models import Decision, Event
from plagiarism.detection import retraining
from plagiarism.detection.models import Detection, Job
from plagiarism.detection.scoring import serving_version
from tests.texts import BORROWINGS, passage
from tests.web.helpers import url, user, work_off


@pytest.fixture
def labelled(make_pair):
    """Makes labelled pairs that the search scored all alike, though half are translations and half are not."""

    def make(count):
        for number in range(count):
            right = number % 2 == 0
            suspect, source = BORROWINGS[number // 2 % 4], BORROWINGS[(number // 2 + (not right)) % 4]
            pair = make_pair(0.9, suspect_passage=passage(*suspect[:3]), source_passage=passage(*source[3:]))
            judging.set_label(pair, user("annotator"), "plagiarized" if right else "not_plagiarized")

    return make


def after_a_pause():
    Event.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    retraining.follow_new_labels()
    work_off()


def test_a_burst_of_labels_trains_once_and_only_when_it_pauses(project, labelled):
    labelled(8)
    retraining.follow_new_labels()
    assert not Job.objects.exists()
    after_a_pause()
    assert project.classifiers.get().label_count == 8
    assert serving_version(project) is None


def test_a_judgment_that_changes_no_label_trains_nothing(project, labelled):
    labelled(6)
    after_a_pause()
    judging.set_decision(project.pairs.filter(label="plagiarized").first(), user("owner"), Decision.Outcome.CONFIRMED)
    after_a_pause()
    assert project.classifiers.count() == 1


def test_with_too_few_labels_the_page_says_what_serves(project, labelled, as_user):
    labelled(5)
    after_a_pause()
    assert not project.classifiers.exists()
    assert "own model scores" in as_user("reviewer").get(url("classifier", project)).text


def test_a_better_classifier_rescores_and_steps_down_without_its_labels(project, labelled, make_pair, as_user):
    labelled(40)
    unrelated = make_pair(0.9, suspect_passage=passage(*BORROWINGS[0][:3]), source_passage=passage(*BORROWINGS[2][3:]))
    Job.objects.create(project=project, kind=Job.Kind.FEATURES)
    after_a_pause()
    unrelated.refresh_from_db()
    assert unrelated.priority == unrelated.detection.score < 0.5 < unrelated.detection.search_score
    assert "Version 1 scores the detections" in as_user("reviewer").get(url("classifier", project)).text

    for pair in project.pairs.filter(label="not_plagiarized"):
        judging.set_label(pair, user("annotator"), "unsure")
    after_a_pause()
    assert set(Detection.objects.values_list("score", flat=True)) == {0.9}
