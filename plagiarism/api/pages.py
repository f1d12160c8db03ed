"""The pages that lead to the API: tokens, and a project's export."""

from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotations.access import Access, project_view, signed_in
from annotations.models import Pair, Role
from annotations.views.common import absolute_url, posted
from plagiarism.api.models import Token

TokenForm = modelform_factory(Token, fields=["name"])


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form, secret = TokenForm(posted(request), instance=Token(user=user)), None
    if form.is_valid():
        form, secret = TokenForm(), form.instance.issue()
    return render(
        request, "accounts/tokens.html", {"form": form, "secret": secret, "tokens": user.tokens.order_by("pk")}
    )


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(signed_in(request).tokens, pk=token_id).delete()
    return redirect("tokens")


@project_view(Role.REVIEWER)
def export(request: HttpRequest, access: Access) -> HttpResponse:
    pairs = Pair.objects.filter(project=access.project)
    return access.render(
        request,
        "projects/export.html",
        labelled=pairs.labelled().count(),
        undecided=pairs.judged().filter(label="").count(),
        url=absolute_url(request, "dataset-jsonl", access.project.pk),
    )
