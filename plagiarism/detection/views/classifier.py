from django.db.models import Count
from django.http import HttpRequest, HttpResponse

from annotations.access import Access, project_view
from annotations.models import Pair, Role
from annotations.views.common import page_of
from plagiarism.detection.models import Learner
from plagiarism.detection.scoring import serving_version
from plagiarism.engine.features.names import FEATURES
from plagiarism.engine.learning.classifier import FEWEST_OF_A_CLASS, FEWEST_TO_SERVE


@project_view(Role.REVIEWER)
def classifier(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    pairs = Pair.objects.filter(project=project)
    return access.render(
        request,
        "projects/classifier.html",
        serving=serving_version(project),
        learner=Learner.objects.filter(project=project).first(),
        page=page_of(request, project.classifiers.order_by("-number"), 10),
        labels=dict(pairs.labelled().values_list("label").annotate(Count("pk"))),
        pairs=pairs.aggregate(all=Count("pk"), described=Count("features")),
        features=FEATURES.values(),
        fewest_of_a_class=FEWEST_OF_A_CLASS,
        fewest_to_serve=FEWEST_TO_SERVE,
    )
