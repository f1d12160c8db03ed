from django.contrib.auth import views as auth
from django.urls import include, path

from annotations.views import accounts, labelling, members, projects, texts

in_project = [
    path("settings/", projects.project_settings, name="project-settings"),
    path("delete/", projects.delete_project, name="delete-project"),
    path("members/", members.members, name="members"),
    path("members/<int:member_id>/", members.change_member, name="change-member"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke_invitation, name="revoke-invitation"),
    path("texts/", texts.text_list, name="texts"),
    path("texts/<int:text_id>/", texts.text_detail, name="text"),
    path("texts/<int:text_id>/remove/", texts.remove_text, name="remove-text"),
    path("annotate/", labelling.next_pair, name="annotate"),
    path("annotate/<int:pair_id>/", labelling.label_pair, name="label"),
    path("labels/", labelling.my_labels, name="my-labels"),
]
urlpatterns = [
    path("", projects.project_list, name="projects"),
    path("projects/new/", projects.new_project, name="new-project"),
    path("projects/<int:project_id>/", include(in_project)),
    path("join/<slug:secret>/", accounts.invitation, name="invitation"),
    path("login/", auth.LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path(
        "account/password/",
        accounts.ChangePassword.as_view(),
        name="password",
    ),
]
