from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group

from annotations.models import User

admin.site.site_header = admin.site.site_title = "Translatio"
admin.site.register(User, UserAdmin)
admin.site.unregister(Group)  # roles belong to projects
