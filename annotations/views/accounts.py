from typing import Any

from axes.utils import reset as reset_lockout
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordChangeView, PasswordResetConfirmView, PasswordResetView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.cache import cache
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from annotations import invitations
from annotations.access import signed_in
from annotations.forms.people import AccountForm
from annotations.views.common import posted
from plagiarism.engine.store import digest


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


class AskForReset(SuccessMessageMixin, PasswordResetView):
    template_name, email_template_name = "accounts/reset.html", "accounts/reset_email.txt"
    success_url = reverse_lazy("login")
    success_message = "If an account has that address, a link is on its way there."

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, can_send=settings.SENDS_EMAIL)

    def form_valid(self, form: Any) -> HttpResponse:
        if not settings.SENDS_EMAIL:
            return self.form_invalid(form)
        # One message in five minutes, so that the form cannot be used to flood someone.
        if not cache.add(f"reset-{digest(form.cleaned_data['email'].casefold())}", True, 300):
            form.get_users = lambda email: []
        self.extra_email_context = {"address": settings.PUBLIC_URL or self.request.build_absolute_uri("/").rstrip("/")}
        return super().form_valid(form)


class ResetPassword(SuccessMessageMixin, PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("login")
    success_message = "Your password is set. You can log in with it."

    def form_valid(self, form: Any) -> HttpResponse:
        reset_lockout(username=form.user.username)
        return super().form_valid(form)
