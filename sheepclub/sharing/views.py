from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games.play.queries import listed_matches
from games.players.web import club_of
from games.ratings.models import Ladder
from sheepclub.sharing.cards import Subject, card_of
from sheepclub.sharing.drawing import draw
from tournaments.models import Tournament

ON_A_PODIUM, AT_A_TABLE = 3, 4


def picture_of_event(request: HttpRequest, slug: str) -> HttpResponse:
    return _picture(request, get_object_or_404(Tournament, slug=slug), ON_A_PODIUM)


def picture_of_match(request: HttpRequest, pk: int) -> HttpResponse:
    return _picture(request, get_object_or_404(listed_matches(), pk=pk), AT_A_TABLE)


def picture_of_ladder(request: HttpRequest, game: str, variant: str) -> HttpResponse:
    return _picture(request, get_object_or_404(Ladder, game=game, variant=variant), ON_A_PODIUM)


def _picture(request: HttpRequest, subject: Subject, most: int) -> HttpResponse:
    club = club_of(request)
    if (card := card_of(subject, club, timezone.now())) is None:
        raise Http404
    content = draw(tuple(card.lines[:most]), club.accent, club.crest_id)
    return HttpResponse(content, "image/png", headers={"Cache-Control": "max-age=300"})
