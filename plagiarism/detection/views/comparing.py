"""Scores two pasted passages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from annotations.access import Access, project_view
from annotations.forms.pairs import PassagesForm
from annotations.models import Pair, Role
from annotations.views.common import posted
from annotations.views.showing import shown
from plagiarism.detection.learning.explaining import explain
from plagiarism.detection.learning.trials import start_trial
from plagiarism.detection.models import Job, Learner
from plagiarism.detection.views.common import work_state


@project_view(Role.REVIEWER)
def compare(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    trials = project.trials.filter(user=access.user)
    # The work first: a result that arrives between the two queries must not end the polling unseen.
    work = work_state(
        project.jobs.filter(kind=Job.Kind.TRIAL, arguments__trial=trials.values_list("pk", flat=True).last() or 0)
    )
    trial = trials.last()
    typed = {name: getattr(trial, name, "") for name in ("suspect_passage", "source_passage")}
    form = PassagesForm(posted(request), initial=typed)
    if form.is_valid():
        start_trial(project, access.user, **form.cleaned_data)
        return redirect("compare", project.pk)
    result = {}
    if trial and trial.result and not form.is_bound:
        pair = Pair(links=trial.result["links"], **{name: getattr(trial, name) for name in form.fields})
        result = {**shown(request, pair), "explanation": explain(Learner.of(project), trial.result["values"])}
    return access.render(request, "classifier/compare.html", form=form, work=work, **result)
