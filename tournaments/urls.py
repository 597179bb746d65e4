from django.urls import include, path

from tournaments.actions import control
from tournaments.views import entries, events, hall, public, rounds, tables, timetable

one_tournament = [
    path("", public.detail, name="tournament"),
    path("crosstable/", public.crosstable, name="crosstable"),
    path("players/<id:number>/", public.player_card, name="player-card"),
    path("standings.csv", public.standings_csv, name="standings-csv"),
    path("report.trf", public.trf, name="trf"),
    path("print/<slug:kind>/", hall.sheet, name="sheet"),
    path("projector/", hall.projector, name="projector"),
    path("edit/", events.edit, name="tournament-edit"),
    path("times/", timetable.edit, name="timetable"),
    path("log/", events.log, name="tournament-log"),
    path("delete/", events.delete, name="tournament-delete"),
    path("pause/", events.command, {"action": control.pause}, "tournament-pause"),
    path("resume/", events.command, {"action": control.resume}, "tournament-resume"),
    path("finish/", events.command, {"action": control.finish_early}, "tournament-finish"),
    path("play-on/", events.command, {"action": control.play_on}, "tournament-play-on"),
    path("cut/", events.command, {"action": control.cut_now}, "tournament-cut"),
    path("cancel/", events.command, {"action": control.cancel}, "tournament-cancel"),
    path("players/", entries.players, name="tournament-players"),
    path("join/", entries.join, name="tournament-join"),
    path("admit/", entries.join, {"past_limit": True}, "tournament-admit"),
    path("walk-in/", entries.walk_in, name="walk-in"),
    path("bot/", entries.add_bot, name="add-bot"),
    path("leave/", entries.leave, name="tournament-leave"),
    path("check-in/", entries.check_in, {"is_here": True}, "check-in"),
    path("check-out/", entries.check_in, {"is_here": False}, "check-out"),
    path("byes/", entries.request_bye, {"wanted": True}, "bye-request"),
    path("byes/<id:number>/drop/", entries.request_bye, {"wanted": False}, "bye-drop"),
    path("team/", entries.set_team, name="set-team"),
    path("apart/", entries.keep_apart, {"wanted": True}, "keep-apart"),
    path("together/", entries.keep_apart, {"wanted": False}, "let-meet"),
    path("draft/", rounds.draft, name="draft"),
    path("draft/make/", rounds.make_draft, name="draft-make"),
    path("draft/swap/", rounds.swap, name="draft-swap"),
    path("draft/<id:number>/online/", rounds.place_table, {"online": True}, "draft-online"),
    path("draft/<id:number>/board/", rounds.place_table, {"online": False}, "draft-board"),
    path("draft/publish/", rounds.publish, name="draft-publish"),
    path("rounds/<id:number>/start/", rounds.start, name="round-start"),
    path("rounds/<id:number>/result/", tables.typed_result, name="typed-result"),
    path("undo/<id:round_id>/", rounds.undo, name="round-undo"),
    path("results/", tables.sheet, name="results"),
]

one_table = [
    path("", tables.table, name="table"),
    path("result/", tables.set_result, name="table-result"),
    path("report/", tables.report, name="table-report"),
    path("answer/", tables.answer_report, name="table-answer"),
    path("time/", tables.add_time, name="table-time"),
    path("legs/<id:leg>/adjudicate/", tables.adjudicate, name="table-adjudicate"),
    path("online/", tables.reseat, {"online": True}, "table-online"),
    path("board/", tables.reseat, {"online": False}, "table-board"),
    path("legs/<id:leg>/time/", tables.set_time, name="table-set-time"),
    path("overturn/", tables.overturn, name="table-overturn"),
    path("playoff/", tables.order_playoff, name="table-playoff"),
]

urlpatterns = [
    path("tournaments/", public.index, name="tournaments"),
    path("tournaments/new/", events.create, name="tournament-new"),
    path("tournaments/import/", events.upload, name="tournament-import"),
    path("tournaments/<slug:slug>/", include(one_tournament)),
    path("tables/<id:pk>/", include(one_table)),
]
