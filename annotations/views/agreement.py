from django.http import HttpRequest, HttpResponse

from annotations import agreement
from annotations.access import Access, project_view
from annotations.models import Role


@project_view(Role.REVIEWER)
def overview(request: HttpRequest, access: Access) -> HttpResponse:
    return access.render(request, "review/agreement.html", **agreement.summary(access.project))
