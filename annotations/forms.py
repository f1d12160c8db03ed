from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.core.files.uploadedfile import UploadedFile

from annotations.models import Answer, Decision, Event, Invitation, Label, Project, Role, Text, User
from annotations.models.judgments import MAX_COMMENT
from annotations.models.texts import language_choices
from plagiarism.engine.reading.files import MAX_BYTES, SUFFIXES


class AccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ("username",)
        help_texts = {"username": "Letters, digits and @ . + - _"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["password2"].help_text = ""


class ProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ("name", "description", "guidelines", "annotators_per_pair")
        widgets = {"description": forms.Textarea({"rows": 2}), "guidelines": forms.Textarea({"rows": 5})}


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Invitation
        fields = ("note", "role")


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int)


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        return [super(ManyFilesField, self).clean(file) for file in data or [None]]


class UploadForm(forms.ModelForm):
    uploads = ManyFilesField(
        label="Files",
        allow_empty_file=True,  # the reader says so, and the other files still go in
        widget=ManyFilesInput({"accept": ",".join(SUFFIXES)}),
        help_text=f"Plain text, up to {MAX_BYTES // 1_000_000} MB each.",
    )
    side = forms.ChoiceField(
        label="Add as",
        choices=[("suspect", "Suspect: may have borrowed"), ("source", "Source: may have been borrowed from")],
        widget=forms.RadioSelect,
    )
    title = forms.CharField(max_length=300, required=False, help_text="Left empty, it is the file's name.")
    language = forms.ChoiceField(choices=[("", "Detect it"), *language_choices()], required=False)

    class Meta:
        model = Text
        fields = ("author", "year")

    field_order = ("uploads", "side", "title", "author", "year", "language")

    def clean_title(self) -> str:
        if self.cleaned_data["title"] and len(self.cleaned_data.get("uploads", [])) > 1:
            raise forms.ValidationError("One title cannot name several files: leave it empty, or add them one by one.")
        return self.cleaned_data["title"]


class TextForm(forms.ModelForm):
    class Meta:
        model = Text
        fields = ("title", "author", "year", "language")


class LabelForm(forms.ModelForm):
    answer = forms.ChoiceField(choices=Answer.choices)

    class Meta:
        model = Label
        fields = ("answer", "comment")
        widgets = {"comment": forms.TextInput({"placeholder": "Comment (optional)", "aria-label": "Comment"})}


class DecisionForm(forms.Form):
    outcome = forms.ChoiceField(choices=[*Decision.Outcome.choices, (Event.REOPENED, "Reopened")])
    reason = forms.CharField(
        max_length=MAX_COMMENT,
        required=False,
        widget=forms.TextInput({"placeholder": "Reason (optional)", "aria-label": "Reason"}),
    )
