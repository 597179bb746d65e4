from django.urls import path

from games.chat import views
from games.chat.actions import moderation

urlpatterns = [
    path(
        "messages/<id:pk>/remove/", views.rule_on, {"action": moderation.remove}, "message-remove"
    ),
    path("messages/<id:pk>/keep/", views.rule_on, {"action": moderation.let_stand}, "message-keep"),
    path("members/<id:pk>/silence/", views.silence, {"is_silenced": True}, "member-silence"),
    path("members/<id:pk>/unsilence/", views.silence, {"is_silenced": False}, "member-unsilence"),
]
