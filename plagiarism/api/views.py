from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, views
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.access import authorise, signed_in, visible_projects
from annotations.models import Project, Role
from plagiarism.api.dataset import COLUMNS, as_rows, labelled_pairs
from plagiarism.api.serializers import DatasetRowSerializer, ProjectSerializer
from plagiarism.engine.tables import csv_lines, json_lines


class ProjectList(generics.ListAPIView):
    """The projects that you belong to."""

    serializer_class = ProjectSerializer
    queryset = Project.objects.none()

    def get_queryset(self) -> QuerySet[Project]:
        return visible_projects(signed_in(self.request))


class Dataset(generics.ListAPIView):
    """The pairs that have a final label, a page at a time. For reviewers and owners."""

    serializer_class = DatasetRowSerializer
    queryset = Project.objects.none()

    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        project = authorise(signed_in(request), kwargs["project_id"], Role.REVIEWER).project
        return self.get_paginated_response(list(as_rows(self.paginate_queryset(labelled_pairs(project)) or [])))


class DatasetFile(views.APIView):
    """The same rows as one file. For reviewers and owners."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # The path names the format, so `Accept: text/csv` is no reason to refuse.
        return super().perform_content_negotiation(request, force=True)

    def stream(
        self, request: Request, project_id: int, lines: Any, suffix: str, media_type: str
    ) -> StreamingHttpResponse:
        project = authorise(signed_in(request), project_id, Role.REVIEWER).project
        rows = as_rows(labelled_pairs(project).iterator(500))
        name = f"{slugify(project.name, allow_unicode=True) or 'dataset'}.{suffix}"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return StreamingHttpResponse(lines(rows), content_type=f"{media_type}; charset=utf-8", headers=headers)


class DatasetCsv(DatasetFile):
    @extend_schema(operation_id="dataset_csv", responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, project_id: int) -> StreamingHttpResponse:
        return self.stream(request, project_id, lambda rows: csv_lines(list(COLUMNS), rows), "csv", "text/csv")


class DatasetJsonLines(DatasetFile):
    @extend_schema(operation_id="dataset_jsonl", responses={(200, "application/jsonl"): OpenApiTypes.STR})
    def get(self, request: Request, project_id: int) -> StreamingHttpResponse:
        return self.stream(request, project_id, json_lines, "jsonl", "application/jsonl")
