from django.core.files.uploadedfile import SimpleUploadedFile

from annotations import judging
from annotations.models import Pair
from tests.texts import example
from tests.web.helpers import notices, url, user


def upload(client, project, files, **fields):
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return client.post(url("texts", project), {"uploads": uploads, "side": "source", **fields}, follow=True)


def test_each_file_succeeds_or_fails_alone(project, as_user):
    russian = example("article.ru.txt")
    files = {"статья.txt": russian.encode("cp1251"), "empty.txt": b"", "copy.txt": russian.encode("utf-16")}
    said = notices(upload(as_user("reviewer"), project, files, author="Ольховская", year=2016))
    assert "empty.txt is empty" in said
    assert "copy.txt is already a source" in said
    assert list(project.texts.values_list("title", "author", "year", "language", "content")) == [
        ("статья", "Ольховская", 2016, "ru", russian)
    ]


def test_a_form_with_errors_stores_nothing(project, as_user):
    response = upload(
        as_user("owner"), project, {"a.txt": b"One text.", "b.txt": b"Another."}, title="Both", year="old"
    )
    assert set(response.context["form"].errors) == {"title", "year"}
    assert set(upload(as_user("owner"), project, {}).context["form"].errors) == {"uploads"}
    assert not project.texts.exists()


def test_markup_stays_text(project, as_user):
    listed = upload(as_user("owner"), project, {"<i>.txt": b"<script>alert(1)</script> Hello."}, author="<b>")
    shown = as_user("owner").get(project.texts.get().get_absolute_url())
    assert "&lt;script&gt;alert" in shown.text
    assert not any(tag in page.text for page in (listed, shown) for tag in ("<i>", "<b>", "<script>"))


def test_a_corrected_language_reaches_the_pairs(project, pair, as_user):
    as_user("reviewer").post(url("text", project, pair.source), {"title": "Traité", "language": "la"})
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
