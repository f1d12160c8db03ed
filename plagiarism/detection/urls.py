from django.urls import include, path

from plagiarism.detection.views import classifier, overview, review

in_project = [
    path("", overview.overview, name="overview"),
    path("runs/start/", overview.start, name="start-run"),
    path("runs/cancel/", overview.cancel, name="cancel-run"),
    path("runs/progress/", overview.progress, name="run-progress"),
    path("detections/", review.detection_list, name="detections"),
    path("detections/<int:pair_id>/", review.detection_detail, name="detection"),
    path("classifier/", classifier.classifier, name="classifier"),
]
urlpatterns = [
    path("projects/example/", overview.example, name="example"),
    path("projects/<int:project_id>/", include(in_project)),
]
