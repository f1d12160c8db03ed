from django.apps import apps

from annotations import judging
from annotations.models import Pair, Project
from plagiarism.detection import runs
from tests.samples import FILES, pdf, zipped
from tests.texts import example
from tests.web.helpers import after_a_pause, file, notices, url, user, work_off


def upload(client, project, files, **fields):
    client.post(url("texts", project), {"uploads": [file(*each) for each in files.items()], "side": "source", **fields})
    work_off()
    return client.get(url("texts", project))


def test_each_file_succeeds_or_fails_alone(project, as_user):
    russian = example("article.ru.txt")
    inner = {
        "a/scan.pdf": pdf([[]]),
        "a/copy.txt": russian.replace(" и ", "\nи ").encode("utf-16"),
        "a/work.docx": FILES["work.docx"],
        "b.zip": b"",
    }
    files = {"статья.txt": russian.encode("cp1251"), "empty.txt": b"", "more.zip": zipped(inner), "bad.zip": b"PK"}
    page = upload(as_user("reviewer"), project, files, author="Ольховская").text
    for said in (
        "empty.txt is empty",
        "scan.pdf is a scan",
        "a source already, as “статья”",
        "bad.zip is damaged",
        "inside a ZIP",
    ):
        assert said in page
    assert list(project.texts.order_by("pk").values_list("title", "author", "year", "language")) == [
        ("статья", "Ольховская", None, "ru"), ("Of Sea-Lights", "Ольховская", 1774, "en"),
    ]  # fmt: skip
    assert not apps.get_model("detection.UploadChunk").objects.exists()


def test_a_sheet_describes_the_files_before_it_and_after_it(project, as_user):
    sheet = "file,title,year\nfirst.txt,Premier,1761\nlast,Dernier,1762\nabsent.txt,None,\n"
    page = upload(as_user("owner"), project, {"first.txt": "One text.", "list.csv": sheet, "Last.txt": "Another text."})
    assert list(project.texts.order_by("pk").values_list("title", "year")) == [("Premier", 1761), ("Dernier", 1762)]
    assert "No text has the file name absent.txt." in page.text


def test_a_search_waits_until_the_files_are_read(project, pair, as_user):
    as_user("owner").post(url("texts", project), {"uploads": [file("a.txt", "Words.")], "side": "source"})
    assert "still being read" in notices(as_user("owner").post(url("start-run", project), follow=True))


def test_a_form_with_errors_stores_nothing(project, as_user):
    sent = {"uploads": [file("a.txt", "One."), file("b.txt", "Two.")], "side": "source", "title": "Both", "year": "old"}
    assert set(as_user("owner").post(url("texts", project), sent).context["form"].errors) == {"title", "year"}
    assert not project.uploads.exists()


def test_a_detection_cites_the_pages_of_its_files(project, as_user):
    for side, name in (("suspect", "essay.en.txt"), ("source", "treatise.fr.txt")):
        paragraphs = example(name).split("\n\n")
        tei = "".join(f'<pb n="{10 + number}"/><p>{each}</p>' for number, each in enumerate(paragraphs))
        upload(as_user("owner"), project, {"work.xml": f"<TEI>{tei}</TEI>"}, side=side)
    runs.start_run(project, user("owner"))
    work_off()
    cited = project.pairs.get(source_passage__startswith="Une tour bâtie").citations()[1]
    assert cited.page == str(10 + next(number for number, each in enumerate(paragraphs) if "Une tour bâtie" in each))


def test_a_corrected_language_reaches_the_pairs(project, pair, as_user):
    as_user("reviewer").post(url("edit-text", project, pair.source), {"title": "Traité", "language": "la"})
    pair.refresh_from_db()
    assert (pair.source.title, pair.source_language, pair.source.content) == (
        "Traité",
        "la",
        example("treatise.fr.txt"),
    )


def test_a_text_goes_with_its_detections(project, pair, as_user):
    as_user("owner").post(url("remove-text", project, pair.source))
    assert (project.texts.get(), Pair.objects.count()) == (pair.suspect, 0)


def test_a_text_with_labels_stays(project, pair, as_user):
    judging.set_label(pair, user("annotator"), "unsure")
    assert "judged 1 of its pairs" in notices(
        as_user("owner").post(url("remove-text", project, pair.source), follow=True)
    )
    assert project.texts.count() == 2


def test_deleting_a_project_leaves_nothing_of_it(project, furnished, as_user):
    def filled():
        own = (model for label in ("annotations", "detection") for model in apps.get_app_config(label).get_models())
        return {model.__name__ for model in own if model.objects.exists()} - {"User", "Heartbeat"}

    Project.objects.filter(name="Elsewhere").delete()
    runs.start_run(project, user("owner"))
    after_a_pause()
    as_user("owner").post(url("delete-project", project), {"name": "sea lights"})
    assert len(filled()) > 20
    as_user("owner").post(url("delete-project", project), {"name": project.name})
    assert filled() == set()
