from django.urls import include, path

from sheepclub import embeds, hosting_views, installing, views, words
from sheepclub.api import root as api
from sheepclub.membership import register_views as register
from sheepclub.membership import views as membership

urlpatterns = [
    path("", views.home, name="home"),
    path("summons/", views.summons, name="summons"),
    path("calendar.ics", views.club_calendar, name="club-calendar"),
    path("calendars/<slug:token>.ics", views.own_calendar, name="own-calendar"),
    path("health/", hosting_views.alive, name="health"),
    path("ready/", hosting_views.ready, name="ready"),
    path("desk/status/", hosting_views.status, name="status"),
    path("desk/status/test-mail/", hosting_views.test_mail, name="test-mail"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service-worker"),
    path("offline/", installing.offline, name="offline"),
    path("desk/backup/", hosting_views.download_backup, name="backup"),
    path("setup/<token>/restore/", hosting_views.upload_backup, name="set-up-restore"),
    path("api/v1/docs", api.docs, name="api-docs"),
    path("api/v1/", api.api.urls),
    path("embed/ladders/<slug:game>/<slug:variant>/", embeds.ladder, name="embed-ladder"),
    path("embed/tournaments/<slug:slug>/", embeds.standings, name="embed-standings"),
    path("embed/series/<slug:slug>/", embeds.series, name="embed-series"),
    path("language/", views.choose_language, name="language"),
    path("desk/", views.desk, name="desk"),
    path("desk/members/", register.members, name="register"),
    path("desk/members/new/", register.edit, name="member-new"),
    path("desk/members/invite/", register.invite, name="register-invite"),
    path("desk/members/<id:pk>/", register.edit, name="member-edit"),
    path("members/<id:pk>/", views.member, name="member"),
    path("members/<id:pk>/merge/", membership.merge, name="member-merge"),
    path("members/<id:pk>/suspend/", membership.suspend, name="member-suspend"),
    path("members/<id:pk>/reinstate/", membership.reinstate, name="member-reinstate"),
    path("members/<id:pk>/anonymise/", membership.anonymise, name="member-anonymise"),
    path("account/data/", membership.own_data, name="own-data"),
    path("account/leave/", membership.leave, name="leave-club"),
    path("words.js", words.words, name="words"),
    path("", include("games.transfers.urls")),
    path("", include("games.players.urls")),
    path("", include("games.notices.urls")),
    path("", include("games.ratings.urls")),
    path("", include("games.play.urls")),
    path("", include("games.study.urls")),
    path("", include("games.chat.urls")),
    path("", include("tournaments.urls")),
]
