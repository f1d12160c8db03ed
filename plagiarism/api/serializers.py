from typing import Any

from rest_framework import serializers

from annotations.models import Project, Role


class ProjectSerializer(serializers.ModelSerializer):
    role = serializers.SerializerMethodField()

    class Meta:
        model = Project
        fields = ("id", "name", "description", "role", "created_at")

    def get_role(self, project: Any) -> str:
        return Role(project.role).name.lower()


class DatasetRowSerializer(serializers.Serializer):
    """One labelled pair."""

    id = serializers.IntegerField()
    suspect = serializers.CharField(help_text="The passage that may have been borrowed.")
    source = serializers.CharField(help_text="The passage that it may come from.")  # type: ignore[assignment]
    label = serializers.IntegerField(help_text="1 for plagiarized, 0 for not.")  # type: ignore[assignment]
    decided_by = serializers.ChoiceField(["reviewer", "annotators"])
    votes_plagiarized = serializers.IntegerField()
    votes_not_plagiarized = serializers.IntegerField()
    votes_unsure = serializers.IntegerField()
    score = serializers.FloatField(allow_null=True, help_text="The search's probability, which no label has touched.")
    suspect_language = serializers.CharField()
    suspect_file = serializers.CharField(allow_null=True)
    suspect_title = serializers.CharField(allow_null=True)
    suspect_author = serializers.CharField(allow_null=True)
    suspect_year = serializers.IntegerField(allow_null=True)
    suspect_start = serializers.IntegerField(allow_null=True)
    suspect_end = serializers.IntegerField(allow_null=True)
    source_language = serializers.CharField()
    source_file = serializers.CharField(allow_null=True)
    source_title = serializers.CharField(allow_null=True)
    source_author = serializers.CharField(allow_null=True)
    source_year = serializers.IntegerField(allow_null=True)
    source_start = serializers.IntegerField(allow_null=True)
    source_end = serializers.IntegerField(allow_null=True)
