from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from annotations import library
from annotations.access import Access, project_view
from annotations.forms import TextForm, UploadForm
from annotations.models import Role
from annotations.views.common import page_of, posted
from plagiarism.engine.errors import TranslatioError
from plagiarism.engine.reading.files import MAX_BYTES

PAGE_CHARACTERS = 12_000
# More than this would bury the errors, which name each file.
NAMED_UPLOADS = 3


@project_view(Role.REVIEWER)
def text_list(request: HttpRequest, access: Access) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        _add_uploads(request, access, form)
        return redirect("texts", access.project.pk)
    page = page_of(request, access.project.texts.order_by("-side", "title", "pk"), 100)
    return access.render(request, "texts/list.html", form=form, page=page)


def _add_uploads(request: HttpRequest, access: Access, form: UploadForm) -> None:
    details = dict(form.cleaned_data)
    uploads, side = details.pop("uploads"), details.pop("side")
    added: list[str] = []
    for upload in uploads:
        try:
            text = library.add_text(access.project, side, upload.name, upload.read(MAX_BYTES + 1), **details)
            added.append(f"“{text.title}” ({text.get_language_display()})")
        except TranslatioError as error:
            messages.error(request, str(error))
    if added:
        messages.success(
            request, f"Added {', '.join(added) if len(added) <= NAMED_UPLOADS else f'{len(added)} texts'}."
        )


@project_view(Role.REVIEWER)
def text_detail(request: HttpRequest, access: Access, text_id: int) -> HttpResponse:
    text = get_object_or_404(access.project.texts, pk=text_id)
    form = TextForm(posted(request), instance=text)
    if form.is_valid():
        library.save_details(text)
        again = " The next search reads it in that language." if "language" in form.changed_data else ""
        messages.success(request, f"Saved “{text.title}”.{again}")
        return redirect("texts", access.project.pk)
    page = page_of(request, range(text.characters), PAGE_CHARACTERS)
    excerpt = text.excerpt(page.start_index() - 1, page.end_index())
    return access.render(request, "texts/detail.html", text=text, form=form, page=page, excerpt=excerpt)


@require_POST
@project_view(Role.OWNER)
def remove_text(request: HttpRequest, access: Access, text_id: int) -> HttpResponse:
    text = get_object_or_404(access.project.texts, pk=text_id)
    try:
        library.remove_text(text)
        messages.success(request, f"Removed “{text.title}”.")
    except TranslatioError as error:
        messages.error(request, str(error))
    return redirect("texts", access.project.pk)
