import pytest

from annotations import judging
from annotations.models import Pair
from plagiarism.detection.learning import changes, features, scoring
from plagiarism.detection.models import Detection, Job, Learner, PairFeatures
from plagiarism.engine.plots.classifier import PLOTS
from tests.texts import BORROWINGS, passage
from tests.web.helpers import NO, YES, add_text, after_a_pause, file, notices, url, user, work_off


def serving(project):
    return getattr(Learner.of(project).serving, "number", None)


def test_a_burst_of_labels_trains_once_and_only_when_it_pauses(project, labelled):
    labelled(8)
    changes.follow_new_labels()
    assert not Job.objects.exists()
    after_a_pause()
    version = project.classifiers.get()
    assert (version.label_count, len(version.plagiarized), serving(project)) == (8, 4, None)
    with pytest.raises(TypeError, match="never changes"):
        version.save()


def test_a_judgment_that_changes_no_label_trains_nothing(project, labelled):
    labelled(6)
    after_a_pause()
    judging.set_decision(project.pairs.filter(label=YES).first(), user("owner"), "confirmed")
    after_a_pause()
    assert project.classifiers.count() == 1


@pytest.mark.parametrize(("count", "answers"), [(0, ()), (5, (YES, NO)), (8, (YES, YES))])
def test_with_too_few_labels_the_page_says_what_serves(project, labelled, as_user, count, answers):
    labelled(count, answers)
    after_a_pause()
    assert not project.classifiers.exists()
    assert "The shipped model scores" in as_user("reviewer").get(url("classifier", project)).text


def test_a_better_classifier_rescores_and_steps_down_without_its_labels(
    project, labelled, make_pair, as_user, monkeypatch
):
    monkeypatch.setattr(features, "BATCH", 16)
    monkeypatch.setattr(scoring, "RESCORED_AT_ONCE", 7)
    labelled(40)
    unrelated = make_pair(
        0.9, suspect_passage=passage(*BORROWINGS[0][:3])[:90], source_passage=passage(*BORROWINGS[2][3:])[:90]
    )
    after_a_pause()
    unrelated.refresh_from_db()
    assert unrelated.score < 0.5 < unrelated.detection.search_score
    assert "Version 1 scores the pairs" in as_user("reviewer").get(url("classifier", project)).text

    for pair in project.pairs.filter(label=NO):
        judging.set_label(pair, user("annotator"), "unsure")
    after_a_pause()
    assert set(Pair.objects.values_list("score", flat=True)) == {0.9}


def test_a_version_must_beat_the_active_one_and_an_owner_can_pin_or_go_back(project, labelled, as_user):
    def choose(**sent):
        as_user("owner").post(url("choose-version", project), sent)
        work_off()

    for count, active in ((32, 1), (2, 1), (12, 3)):
        labelled(count)
        after_a_pause()
        assert serving(project) == active
    choose(version=1, pinned="on")
    labelled(2)
    after_a_pause()
    assert (serving(project), project.classifiers.get(number=4).contest["wins"]) == (1, True)
    choose(version="")
    assert (serving(project), set(Pair.objects.values_list("score", flat=True))) == (None, {0.9})


def test_features_are_computed_again_after_an_upgrade_or_a_glossary(project, make_pair, as_user, monkeypatch):
    make_pair(suspect_passage="The hammer", source_passage="Le chien")
    after_a_pause()
    assert PairFeatures.objects.get().values["alzahrani"] == 0
    sent = {
        "glossary": "",
        "glossary-file": file("words.csv", "chien;hammer"),
        "glossary-language": "fr",
        "glossary-translation_language": "en",
    }
    as_user("owner").post(url("words", project), sent)
    work_off()
    assert PairFeatures.objects.get().values["alzahrani"] == 1
    monkeypatch.setattr(changes, "features_version", lambda: "later")
    after_a_pause()
    assert PairFeatures.objects.get().method.startswith("later/")


def test_a_project_loads_or_trains_its_own_vectors(project, make_pair, as_user):
    def word2vec():
        after_a_pause()
        return PairFeatures.objects.get().values["word2vec"]

    def send(content):
        return client.post(
            url("words", project),
            {"vectors": "", "vectors-file": file("v.vec", content), "vectors-language": "en"},
            follow=True,
        )

    make_pair(suspect_passage="cat", source_passage="dog", source_language="en")
    client, default = as_user("owner"), word2vec()
    assert "not a whole file" in notices(send("cat 1 0"))
    send("2 2\ncat 1 0\ndog 0.28 0.96\n")
    assert word2vec() == pytest.approx(0.28, abs=0.01)
    client.post(url("change-vectors", project), {"train": ""})
    work_off()
    assert "needs 5,000 words" in client.get(url("words", project)).text
    add_text(project, "source", "pets.txt", "The cat sees the dog in the garden. " * 1500)
    client.post(url("retry", project))
    assert word2vec() != pytest.approx(0.28, abs=0.01)
    assert "Trained on this project" in client.get(url("words", project)).text
    client.post(url("change-vectors", project))
    assert word2vec() == default


def test_the_plots_download_and_a_wrong_label_is_doubted(project, labelled, as_user):
    labelled(12)
    judging.set_label(wrong := project.pairs.filter(label=YES).first(), user("annotator"), NO)
    project.pairs.exclude(pk=wrong.pk).filter(label=NO).update(source_language="es")
    Detection.objects.all().delete()
    after_a_pause()
    client = as_user("reviewer")
    assert client.get(url("study", project)).context["doubted"][0][0] == wrong
    for name, (suffix, opening) in zip(
        PLOTS, [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")] * 2, strict=True
    ):
        assert client.get(url("classifier-plot", project, name, suffix)).content.startswith(opening)


def test_two_pasted_passages_get_a_score_links_and_shares(project, as_user):
    client, passages = (
        as_user("reviewer"),
        {
            "suspect_passage": "The dog sleeps in the garden.",
            "source_passage": "El perro duerme en el jardín.",
            "source_language": "es",
        },
    )
    assert "Comparing two passages" in client.post(url("compare", project), passages, follow=True).text
    work_off()
    page = client.get(url("compare", project))
    assert (
        page.context["explanation"].probability
        > 0.9
        < max(line.share or 0 for line in page.context["explanation"].lines)
    )
    assert page.text.count("missing: no tagger") == 3
    assert ">perro</span>" in page.text
