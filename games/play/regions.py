from copy import copy
from datetime import datetime

from games.live.regions import Context, personal, shared
from games.live.rendering import Rendering
from games.play import queries
from games.play.models import Challenge
from games.players.models import Club, Member
from games.players.paging import Page

MATCHES_SHOWN = 12


@shared("play/in_play.html", "matches")
def in_play(rendering: Rendering) -> Context:
    return {"matches": queries.matches_in_play()[:MATCHES_SHOWN]}


@shared("play/latest.html", "matches", "ladders")
def latest(rendering: Rendering, count: int) -> Context:
    return {"matches": queries.decided_matches()[:count]}


@shared("play/scores.html", "matches")
def best_scores(rendering: Rendering, game: str, variant: str, number: int) -> Context:
    page = Page(queries.best_scores(game, variant), number)
    return {"game": game, "variant": variant, "page": page}


@personal("play/challenges.html", "lobby")
def challenges(rendering: Rendering, viewer: Member) -> Context:
    own, others = [], []
    for offer in rendering.once(_all_challenges, rendering.now):
        seated = [offer.host, *(each.member for each in offer.guests.all() if each.accepted)]
        # Copied, since the stake that is noted on it is this viewer's.
        if viewer in seated:
            own.append(copy(offer))
        elif offer.is_open and offer.has_free_seat:
            others.append(copy(offer))
    if viewer.is_authenticated:
        queries.with_stakes([*own, *others], viewer)
    return {"user": viewer, "club": rendering.once(Club.objects.first), "own": own, "open": others}


def _all_challenges(now: datetime) -> list[Challenge]:
    return list(queries.listed_challenges(now))
