from django.urls import path

from games.play.actions import proposals, waiting_room
from games.play.views import casual, corrections, lobby, matches, practice, rules, times

urlpatterns = [
    path("play/", lobby.lobby, name="lobby"),
    path("challenges/new/", lobby.new_challenge, name="challenge-new"),
    path("challenges/<id:pk>/accept/", lobby.accept, name="challenge-accept"),
    path(
        "challenges/<id:pk>/counter/", lobby.accept, {"wants_other_time": True}, "challenge-counter"
    ),
    path("challenges/<id:pk>/withdraw/", lobby.withdraw, name="challenge-withdraw"),
    path("challenges/<id:pk>/fill/", lobby.fill, name="challenge-fill"),
    path("computer/", practice.computer, name="computer"),
    path("matches/<id:pk>/practise-again/", practice.again, name="practise-again"),
    path("results/new/", casual.record, name="casual-result"),
    path("results/<id:pk>/confirm/", casual.confirm, name="casual-confirm"),
    path("results/<id:pk>/reject/", casual.reject, name="casual-reject"),
    path("matches/", matches.archive, name="archive"),
    path("matches/<id:pk>/", matches.match, name="match"),
    path("matches/<id:pk>/again/", lobby.play_again, name="play-again"),
    path("matches/<id:pk>/correct/", corrections.correct, name="match-correct"),
    path("results/void/", corrections.void_results, name="void-results"),
    path("results/rated/<id:pk>/correct/", corrections.correct_rated, name="result-correct"),
    path("matches/<id:pk>/times/", times.times, name="match-times"),
    path("matches/<id:pk>/arrive/", times.press, {"action": waiting_room.arrive}, "match-arrive"),
    path("matches/<id:pk>/give-up/", times.press, {"action": waiting_room.give_up}, "give-up"),
    path("matches/<id:pk>/hold/", times.press, {"action": proposals.ask_for_a_moment}, "hold"),
    path("matches/<id:pk>/appeal/", times.appeal, name="match-appeal"),
    path("matches/<id:pk>/overturn/", times.overturn, name="match-overturn"),
    path("matches/<id:pk>/uphold/", times.uphold, name="match-uphold"),
    path("matches/<id:pk>/legs/<id:leg>/now/", times.propose_now, name="propose-now"),
    path("matches/<id:pk>/legs/<id:leg>/time/", times.set_time, name="match-set-time"),
    path("proposals/<id:pk>/accept/", times.answer, {"action": proposals.accept}, "time-accept"),
    path("proposals/<id:pk>/decline/", times.answer, {"action": proposals.decline}, "time-decline"),
    path("matches/<id:pk>/legs/<id:leg>/", matches.match, name="leg"),
    path("matches/<id:pk>/legs/<id:leg>/views/", matches.views_by_move, name="leg-views"),
    path("matches/<id:pk>/legs/<id:leg>/record/", matches.record, name="leg-record"),
    path("ladders/<slug:game>/<slug:variant>/best/", matches.solo_scores, name="best-scores"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<slug:game>/", rules.rules, name="game-rules"),
]
