"""Creating projects, and changing who belongs to them."""

from django.db import transaction

from annotations.models import Membership, Project, Role, User
from plagiarism.engine.errors import TranslatioError


@transaction.atomic
def create_project(project: Project, owner: User) -> Project:
    project.save()
    project.memberships.create(user=owner, role=Role.OWNER)
    return project


@transaction.atomic
def change_role(member: Membership, role: int | None) -> None:
    """With no role, the member leaves. Their labels stay."""
    project = member.project
    project.lock()
    if role != Role.OWNER:
        if not project.memberships.filter(role=Role.OWNER).exclude(pk=member.pk).exists() and member.role == Role.OWNER:
            raise TranslatioError("A project needs an owner: make someone else an owner first.")
        # Or a former owner could come back through a link of their own.
        project.invitations.filter(created_by=member.user).delete()
    if role is None:
        member.delete()
    else:
        member.role = role
        member.save()
