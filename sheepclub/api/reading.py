"""Operations that change nothing."""

from datetime import date, timedelta
from typing import Any, Literal

from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Field, Path, Query

from games.play import history, queries
from games.play.messages import state_messages
from games.play.models import Game
from games.players.models import Category, Member
from games.players.names import plain
from games.players.queries import named_like, readable_pages
from games.players.web import club_of
from games.ratings.actions.seasons import start_of
from games.ratings.models import Ladder, Result
from games.ratings.queries import all_ladders, with_lines
from games.ratings.standings import Standing
from games.rules.catalogue import GAMES
from sheepclub import honours
from sheepclub.api import shapes, team_shapes
from sheepclub.api.access import answers, caller_id, router
from sheepclub.api.shapes import Id, Paged, Paging, Slug, Text
from tournaments.models import Round, Series, Tournament
from tournaments.queries import lists
from tournaments.queries.categories import category_numbered, rows_in
from tournaments.queries.history import History
from tournaments.queries.prizes import event_prizes, series_prizes
from tournaments.queries.series import SeriesTable, listed_series
from tournaments.queries.team_scores import team_places
from tournaments.queries.teams import Teams


class Search(Paging):
    q: Text = Field("", description="Part of a name")


class InCategory(Paging):
    category: Id | None = Field(None, description="Only those in it, ranked among themselves")


class LadderSearch(Search, InCategory):
    on: date | None = Field(None, description="As it stood at the end of this day")


class ResultFilter(Paging):
    member: Id | None = None
    game: Slug | None = None


class MatchFilter(ResultFilter):
    tournament: Slug | None = None
    status: Literal["playing", "finished", "forfeited", "aborted", "void"] | None = None


class TournamentFilter(Paging):
    game: Slug | None = None
    status: Literal["open", "running", "finished", "cancelled"] | None = None


def _given(**filters: Any) -> dict[str, Any]:
    return {name: value for name, value in filters.items() if value is not None}


@router.get("/club", response=answers(shapes.Club))
def club(request: HttpRequest) -> Any:
    """The club's name, look and particulars."""
    return club_of(request)


@router.get("/club/pages", response=answers(Paged[shapes.ClubPage]))
def club_pages(request: HttpRequest, asked: Query[Paging]) -> Any:
    """The club's own pages."""
    return asked.of(readable_pages())


@router.get("/club/honours", response=answers(Paged[shapes.Honour]))
def roll_of_honour(request: HttpRequest, asked: Query[Paging]) -> Any:
    """Who won each series, season and event, the latest first."""
    return asked.of(honours.of_years(honours.years(club_of(request)), club_of(request)))


@router.get("/games", response=answers(list[shapes.Game]))
def games(request: HttpRequest) -> Any:
    """The club's games, with their variants and options."""
    return list(GAMES.values())


@router.get("/members", response=answers(Paged[shapes.Member]))
def members(request: HttpRequest, asked: Query[Search]) -> Any:
    """Members, by name."""
    return asked.of(Member.objects.full().filter(named_like(asked.q)))


@router.get("/members/{member_id}", response=answers(shapes.Profile))
def member(request: HttpRequest, member_id: Path[Id]) -> Any:
    """One member, with their ratings."""
    shown = Member.objects.people().exclude(status=Member.Status.PENDING)
    return get_object_or_404(shown.prefetch_related("ratings__ladder"), pk=member_id)


@router.get("/categories", response=answers(Paged[shapes.Category]))
def categories(request: HttpRequest, asked: Query[Paging]) -> Any:
    """Categories, by name."""
    return asked.of(Category.objects.all())


@router.get("/ladders", response=answers(list[shapes.Ladder]))
def ladders(request: HttpRequest) -> Any:
    """The games and variants that have a ladder."""
    return all_ladders()


@router.get("/ladders/{game}/{variant}", response=answers(Paged[shapes.Rung]))
def ladder(
    request: HttpRequest, game: Path[Slug], variant: Path[Slug], asked: Query[LadderSearch]
) -> Any:
    """A ladder: established members, then provisional, then inactive."""
    if (game, variant) not in [(each.game, each.variant) for each in all_ladders()]:
        raise Http404
    stored, moment = Ladder.objects.filter(game=game, variant=variant).first(), timezone.now()
    if asked.on and asked.on < moment.date():
        moment = start_of(max(asked.on, date(1970, 1, 1)) + timedelta(days=1))
    filters = plain(asked.q), category_numbered(asked.category)
    return asked.of(Standing(stored, moment, bool(asked.on), *filters) if stored else [])


@router.get("/results", response=answers(Paged[shapes.Result]))
def results(request: HttpRequest, asked: Query[ResultFilter]) -> Any:
    """Rated results, imported ones included, newest first."""
    found = Result.objects.filter(**_given(lines__member=asked.member, ladder__game=asked.game))
    return asked.of(with_lines(found.select_related("ladder")).order_by("-played_at", "-pk"))


@router.get("/tournaments", response=answers(Paged[shapes.Tournament]))
def tournaments(request: HttpRequest, asked: Query[TournamentFilter]) -> Any:
    """Tournaments, newest first."""
    return asked.of(
        lists.listed_tournaments().filter(**_given(game=asked.game, status=asked.status))
    )


@router.get("/tournaments/{slug}", response=answers(shapes.Tournament))
def tournament(request: HttpRequest, slug: Path[Slug]) -> Any:
    """One tournament."""
    return get_object_or_404(lists.listed_tournaments(), slug=slug)


@router.get("/tournaments/{slug}/entries", response=answers(Paged[shapes.Entry]))
def entries(request: HttpRequest, slug: Path[Slug], asked: Query[Paging]) -> Any:
    """Its players, by starting number."""
    return asked.of(get_object_or_404(Tournament, slug=slug).entries.select_related("member"))


@router.get("/tournaments/{slug}/rounds/{number}", response=answers(team_shapes.Round))
def pairings(request: HttpRequest, slug: Path[Slug], number: Path[Id]) -> Any:
    """The pairings and results of one round."""
    round_ = get_object_or_404(Round, tournament__slug=slug, number=number)
    byes = round_.byes.select_related("entry__member")
    tables = lists.tables_of(round_).select_related("round__tournament")
    teams = Teams(History(round_.tournament))
    encounters = teams.in_round(round_, tables) if round_.tournament.team_boards else []
    return {"number": number, "tables": tables, "byes": byes, "encounters": encounters}


@router.get("/tournaments/{slug}/standings", response=answers(Paged[shapes.Standing]))
def standings(request: HttpRequest, slug: Path[Slug], asked: Query[InCategory]) -> Any:
    """Its standings, best first. They are empty until it starts."""
    played = History(get_object_or_404(Tournament, slug=slug))
    return asked.of(
        rows_in(category_numbered(asked.category), played.standings_so_far()),
        lambda row: {
            "rank": row.standing.rank,
            "entry": row.entry,
            "points": row.standing.points,
            "tiebreaks": {name: each.value for name, each in row.standing.tiebreaks.items()},
        },
    )


@router.get("/tournaments/{slug}/teams", response=answers(Paged[team_shapes.Team]))
def teams(request: HttpRequest, slug: Path[Slug], asked: Query[Paging]) -> Any:
    """The teams of a team event, with their squads."""
    found = Teams(History(get_object_or_404(Tournament, slug=slug)))
    return asked.of(
        found.all,
        lambda team: (
            vars(team)
            | {
                "captain": team.captain,
                "squad": [each.member for each in found.squads.get(team.pk, [])],
            }
        ),
    )


@router.get("/tournaments/{slug}/team-standings", response=answers(Paged[team_shapes.TeamPlace]))
def team_standings(request: HttpRequest, slug: Path[Slug], asked: Query[Paging]) -> Any:
    """A team event's table, or the team scores of an individual one."""
    return asked.of(team_places(History(get_object_or_404(Tournament, slug=slug))))


@router.get("/tournaments/{slug}/prizes", response=answers(Paged[team_shapes.Prize]))
def prizes(request: HttpRequest, slug: Path[Slug], asked: Query[Paging]) -> Any:
    """Its prizes, best first. Until it is over, the winners are those who lead."""
    return asked.of(event_prizes(History(get_object_or_404(Tournament, slug=slug))))


@router.get("/series/{slug}/prizes", response=answers(Paged[team_shapes.Prize]))
def prizes_of_series(request: HttpRequest, slug: Path[Slug], asked: Query[Paging]) -> Any:
    """A series' prizes, as those of a tournament."""
    return asked.of(series_prizes(SeriesTable(get_object_or_404(Series, slug=slug))))


@router.get("/series", response=answers(Paged[shapes.Series]))
def all_series(request: HttpRequest, asked: Query[Paging]) -> Any:
    """Series, newest first."""
    return asked.of(listed_series().prefetch_related("events__tournament"))


@router.get("/series/{slug}/standings", response=answers(Paged[shapes.SeriesPlace]))
def series_standings(request: HttpRequest, slug: Path[Slug], asked: Query[InCategory]) -> Any:
    """A series' table, best first."""
    table = SeriesTable(get_object_or_404(Series, slug=slug), category_numbered(asked.category))
    return asked.of(table.rows, lambda row: table.describe(row) | {"member": row.member})


@router.get("/matches", response=answers(Paged[shapes.Match]))
def matches(request: HttpRequest, asked: Query[MatchFilter]) -> Any:
    """Matches, newest first. Those with the site's bots are listed only by member or tournament."""
    whose = _given(
        participants__member=asked.member, table__round__tournament__slug=asked.tournament
    )
    filters = (whose or {"has_bots": False}) | _given(game=asked.game, status=asked.status)
    return asked.of(queries.listed_matches().filter(**filters).order_by("-pk"))


@router.get("/matches/{match_id}", response=answers(shapes.Match))
def match(request: HttpRequest, match_id: Path[Id]) -> Any:
    """One match."""
    return get_object_or_404(queries.listed_matches(), pk=match_id)


@router.get("/matches/{match_id}/state", response=answers(shapes.State))
def state(request: HttpRequest, match_id: Path[Id]) -> Any:
    """The board as the caller may see it, and their legal moves."""
    shown = get_object_or_404(queries.shown_matches(), pk=match_id)
    position = queries.position_in(match_id, caller_id(request))
    # The state first, so that moves read a moment later can only be refused as stale.
    seen, legal = state_messages(shown, timezone.now())[position], []
    for game in shown.games.filter(status=Game.Status.PLAYING) if position else ():
        legal = shown.rules.legal_moves(game.state(), shown.seat_of(position, game.leg))
    return {"state": seen, "legal": legal}


@router.get("/matches/{match_id}/legs/{leg}/record", response=answers(dict[str, Any]))
def record(request: HttpRequest, match_id: Path[Id], leg: Path[Id]) -> Any:
    """A finished game's record, which `sheepclub replay` reads."""
    return history.public_record(get_object_or_404(Game, match_id=match_id, leg=leg))


@router.get("/challenges", response=answers(Paged[shapes.Challenge]))
def challenges(request: HttpRequest, asked: Query[Paging]) -> Any:
    """Open challenges, and those from or to the caller."""
    own = caller_id(request) or 0
    visible = Q(is_open=True) | Q(host=own) | Q(guests__member=own)
    return asked.of(queries.listed_challenges(timezone.now()).filter(visible).distinct())
