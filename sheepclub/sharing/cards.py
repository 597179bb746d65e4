"""What is passed on of a finished event, a match or a ladder. Names are as a visitor sees them."""

from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.urls import reverse
from django.utils import translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.live import audience
from games.live.keeping import kept
from games.play.models import Match
from games.players.models import Club, Member
from games.players.templatetags.club import points
from games.ratings.models import Ladder
from games.ratings.month import positions
from games.ratings.standings import Group
from tournaments.models import Tournament
from tournaments.queries.history import History
from tournaments.queries.teams import Teams

LINES = 10
Subject = Tournament | Match | Ladder


class Line(NamedTuple):
    rank: int
    name: str
    figure: str

    def __str__(self) -> str:
        return f"{self.rank}. {self.name}" + (f" ({self.figure})" if self.figure else "")


class Card(NamedTuple):
    title: str
    about: str
    lines: list[Line]
    path: str
    picture: str


def card_of(subject: Subject, club: Club, now: datetime) -> Card | None:
    """None if there is nothing to tell yet, or the site is for members only."""
    if club.is_private:
        return None
    with audience.override(True):
        if isinstance(subject, Ladder):
            key = (card_of, subject.game, subject.variant, translation.get_language())
            return kept(key, ("ladders", "members"), lambda: _of_ladder(subject, now))
        return _of_match(subject, club) if isinstance(subject, Match) else _of_event(subject, club)


def _of_event(event: Tournament, club: Club) -> Card | None:
    if event.status != Tournament.Status.FINISHED:
        return None
    if event.team_boards:
        lines = kept((_team_lines, event.pk), (event.topic,), lambda: _team_lines(event))
    else:
        placed = event.entries.exclude(final_rank=None).select_related("member")
        best = list(placed.order_by("final_rank", "number")[:LINES])
        has_points = not event.system.is_bracket and any(each.final_points for each in best)
        lines = [Line(e.final_rank or 0, str(e), points(e.final_points) * has_points) for e in best]
    about, picture = _about(event, club), reverse("event-picture", args=[event.slug])
    return Card(event.name, about, lines, event.get_absolute_url(), picture) if lines else None


def _team_lines(event: Tournament) -> list[Line]:
    rows = Teams(History(event)).standings
    # Between two teams, the boards are the score.
    figures = [row.board_points if len(rows) == 2 else row.standing.points for row in rows]
    return [
        Line(row.team.final_rank, row.team.name, points(figure))
        for row, figure in zip(rows, figures, strict=True)
        if row.team.final_rank
    ][:LINES]


def _of_match(match: Match, club: Club) -> Card | None:
    if match.status != Match.Status.FINISHED:
        return None
    lines = [
        Line(
            each.rank or 0,
            str(each),
            points(each.game_points if each.score is None else each.score),
        )
        for each in sorted(match.participants.all(), key=lambda each: each.rank or 0)
    ]
    picture = reverse("match-picture", args=[match.pk])
    return Card(str(match), _about(match, club), lines, match.get_absolute_url(), picture)


def _of_ladder(ladder: Ladder, now: datetime) -> Card | None:
    stored = Ladder.objects.filter(game=ladder.game, variant=ladder.variant).first()
    best = list(islice(positions(stored, now).values(), LINES)) if stored else []
    best = [each for each in best if each.group is best[0].group is not Group.INACTIVE]
    members = Member.objects.in_bulk([each.member_id for each in best])
    lines = [Line(e.rank, str(members.get(e.member_id, "")), str(e.shown)) for e in best]
    picture = reverse("ladder-picture", args=[ladder.game, ladder.variant])
    card = Card(str(ladder), _("Top of the ladder"), lines, ladder.get_absolute_url(), picture)
    return card if lines else None


def _about(played: Tournament | Match, club: Club) -> str:
    day = played.ended_at and date_format(club.day_at(played.ended_at), "j F Y")
    return f"{played.game_title} · {day}"
