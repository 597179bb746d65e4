from django.urls import path

from games.play.views import casual, lobby, matches, rules

urlpatterns = [
    path("play/", lobby.lobby, name="lobby"),
    path("challenges/new/", lobby.new_challenge, name="challenge-new"),
    path("challenges/<id:pk>/accept/", lobby.accept, name="challenge-accept"),
    path("challenges/<id:pk>/withdraw/", lobby.withdraw, name="challenge-withdraw"),
    path("results/new/", casual.record, name="casual-result"),
    path("results/<id:pk>/confirm/", casual.confirm, name="casual-confirm"),
    path("results/<id:pk>/reject/", casual.reject, name="casual-reject"),
    path("matches/", matches.archive, name="archive"),
    path("matches/<id:pk>/", matches.match, name="match"),
    path("matches/<id:pk>/again/", lobby.play_again, name="play-again"),
    path("matches/<id:pk>/legs/<id:leg>/", matches.match, name="leg"),
    path("matches/<id:pk>/legs/<id:leg>/views/", matches.views_by_move, name="leg-views"),
    path("matches/<id:pk>/legs/<id:leg>/record/", matches.record, name="leg-record"),
    path("ladders/<slug:game>/<slug:variant>/best/", matches.solo_scores, name="best-scores"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<slug:game>/", rules.rules, name="game-rules"),
]
