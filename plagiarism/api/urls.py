from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from plagiarism.api import pages, views

version_1 = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("projects/", views.ProjectList.as_view(), name="api-projects"),
    path("projects/<int:project_id>/dataset/", views.Dataset.as_view(), name="dataset"),
    path("projects/<int:project_id>/dataset.csv", views.DatasetCsv.as_view(), name="dataset-csv"),
    path("projects/<int:project_id>/dataset.jsonl", views.DatasetJsonLines.as_view(), name="dataset-jsonl"),
]
urlpatterns = [
    path("api/v1/", include(version_1)),
    path("account/tokens/", pages.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", pages.revoke_token, name="revoke-token"),
    path("projects/<int:project_id>/export/", pages.export, name="export"),
]
