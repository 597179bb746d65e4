from django.urls import path

from games.notices.views import news, notices

urlpatterns = [
    path("password/forgotten/", notices.forgotten_password, name="password-forgotten"),
    path("notices/", notices.notices, name="notices"),
    path("notices/seen/", notices.seen, name="notices-seen"),
    path("account/notices/", notices.choose, name="notice-settings"),
    path("account/feed/new/", notices.set_feed, {"is_on": True}, "feed-new"),
    path("account/feed/revoke/", notices.set_feed, {"is_on": False}, "feed-revoke"),
    path("account/push/key/", notices.push_key, name="push-key"),
    path("account/push/on/", notices.push_on, name="push-on"),
    path("account/push/off/", notices.push_off, name="push-off"),
    path("unsubscribe/<token>/", notices.unsubscribe, name="unsubscribe"),
    path("news/", news.all_news, name="news"),
    path("news/new/", news.write_news, name="news-new"),
    path("news/<id:pk>/", news.news_item, name="news-item"),
    path("news/<id:pk>/edit/", news.write_news, name="news-edit"),
    path("news/<id:pk>/delete/", news.remove_news, name="news-delete"),
]
