from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotations.access import Access, project_view, signed_in, visible_projects
from annotations.forms import ProjectForm
from annotations.models import Role
from annotations.projects import create_project
from annotations.views.common import posted


def project_list(request: HttpRequest) -> HttpResponse:
    projects = visible_projects(signed_in(request)).annotate(text_count=Count("texts")).order_by("-created_at")
    return render(request, "projects/list.html", {"projects": projects})


def new_project(request: HttpRequest) -> HttpResponse:
    form = ProjectForm(posted(request))
    if form.is_valid():
        return redirect(create_project(form.save(commit=False), signed_in(request)))
    return render(request, "projects/new.html", {"form": form})


@project_view(Role.OWNER)
def project_settings(request: HttpRequest, access: Access) -> HttpResponse:
    form = ProjectForm(posted(request), instance=access.project)
    if form.is_valid():
        messages.success(request, "Settings saved.")
        return redirect(form.save())
    return access.render(request, "projects/settings.html", form=form)


@require_POST
@project_view(Role.OWNER)
@transaction.atomic
def delete_project(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    if request.POST.get("name", "").strip() != project.name:
        messages.error(request, "Nothing was deleted: that is not the project's name.")
        return redirect("project-settings", project.pk)
    project.lock()
    project.delete()
    messages.success(request, f"“{project.name}” is deleted.")
    return redirect("projects")
