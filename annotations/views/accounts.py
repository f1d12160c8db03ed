from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from annotations import invitations
from annotations.access import signed_in
from annotations.forms import AccountForm
from annotations.views.common import posted


@login_not_required
@transaction.atomic
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    offer = invitations.claim(secret)
    if offer is None:
        return render(request, "accounts/invitation_gone.html", status=404)
    form = None if request.user.is_authenticated else AccountForm(posted(request))
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "accounts/invitation.html", {"invitation": offer, "form": form})
    if form:
        login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
    invitations.accept(offer, signed_in(request))
    return redirect(offer.project or "projects")


class ChangePassword(SuccessMessageMixin, PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("projects")
    success_message = "Your password is changed."
