from django.urls import path

from games.notices import views

urlpatterns = [
    path("password/forgotten/", views.forgotten_password, name="password-forgotten"),
    path("notices/", views.notices, name="notices"),
    path("notices/seen/", views.seen, name="notices-seen"),
    path("account/notices/", views.choose, name="notice-settings"),
    path("account/feed/new/", views.set_feed, {"is_on": True}, "feed-new"),
    path("account/feed/revoke/", views.set_feed, {"is_on": False}, "feed-revoke"),
    path("news/", views.all_news, name="news"),
    path("news/new/", views.write_news, name="news-new"),
    path("news/<id:pk>/", views.news_item, name="news-item"),
    path("news/<id:pk>/edit/", views.write_news, name="news-edit"),
    path("news/<id:pk>/delete/", views.remove_news, name="news-delete"),
]
