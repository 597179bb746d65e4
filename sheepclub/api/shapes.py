"""What the API sends. Each lists its fields, so that nothing private can slip in."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Annotated, Any, Generic, TypeVar

from ninja import Field, Schema

from games.play import models as play
from games.players.models import Member as StoredMember
from games.players.paging import Page
from games.players.templatetags.club import crest
from games.rules.catalogue import GAMES
from games.rules.verdicts import Verdict

Item = TypeVar("Item")
Id = Annotated[int, Field(ge=1, le=2**31 - 1)]
Slug = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,70}$", examples=[next(iter(GAMES))])]
Text = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]


class Paging(Schema):
    page: int = Field(1, ge=1, le=999_999)
    per_page: int = Field(50, ge=1, le=200)

    def of(self, rows: Any, shape: Callable[[Any], Any] = lambda row: row) -> dict[str, Any]:
        page = Page(rows, self.page, self.per_page)
        return {
            "items": list(map(shape, page)),
            "next_page": self.page + 1 if page.has_next else None,
        }


class Paged(Schema, Generic[Item]):
    items: list[Item]
    next_page: int | None


class Member(Schema):
    id: int
    name: str
    is_bot: bool
    is_guest: bool

    @staticmethod
    def resolve_name(member: StoredMember) -> str:
        return str(member)

    @staticmethod
    def resolve_is_bot(member: StoredMember) -> bool:
        return bool(member.bot or member.is_program)


class Club(Schema):
    name: str
    welcome: str = Field(description="Markdown")
    meets: str
    contact: str
    accent: str = Field(description="As #2c6841, or empty")
    crest: str = Field(description="The path of its picture")
    usual_start: str = Field(description="The option that is offered first for rated play, if any")

    @staticmethod
    def resolve_crest(club: Any) -> str:
        return crest(club)


class ClubPage(Schema):
    slug: str
    title: str
    text: str = Field(description="Markdown")


class Honour(Schema):
    day: date
    name: str
    path: str
    winners: list[str]

    @staticmethod
    def resolve_name(honour: Any) -> str:
        return str(honour.what)

    @staticmethod
    def resolve_path(honour: Any) -> str:
        return honour.what.get_absolute_url()

    @staticmethod
    def resolve_winners(honour: Any) -> list[str]:
        return list(map(str, honour.winners))


class Category(Schema):
    id: int
    name: str
    conditions: list[str]


class Rating(Schema):
    game: str = Field(validation_alias="ladder.game")
    variant: str = Field(validation_alias="ladder.variant")
    rating: float = Field(validation_alias="value")
    results: int


class Profile(Member):
    ratings: list[Rating]


class Variant(Schema):
    key: str
    title: str
    seat_counts: list[int]
    rated: bool
    options: list[str]

    @staticmethod
    def resolve_options(variant: Any) -> list[str]:
        return [each.key for each in variant.options]


class Game(Schema):
    key: str
    title: str
    legs: int
    variants: list[Variant]


class Ladder(Schema):
    game: str
    variant: str


class Rung(Schema):
    member: Member
    group: str = Field(description="established, provisional or inactive")
    rank: int = Field(description="Within its group")
    rating: float
    results: int


class Line(Schema):
    member: Member
    game_points: float
    score: int | None
    before: float | None
    after: float | None


class Result(Schema):
    id: int
    ladder: Ladder
    played_at: datetime
    lines: list[Line]


class Terms(Schema):
    game: str
    variant: str
    options: list[str]
    rated: bool
    pace: str = Field(description="live, days or untimed")
    base_seconds: float = Field(description="For each move if the pace is days, and 0 if untimed")
    increment_seconds: float

    @staticmethod
    def resolve_base_seconds(terms: play.Terms) -> float:
        return 0 if terms.pace == terms.Pace.UNTIMED else terms.base_time.total_seconds()

    @staticmethod
    def resolve_increment_seconds(terms: play.Terms) -> float:
        return terms.increment.total_seconds() if terms.pace == terms.Pace.LIVE else 0


class Player(Schema):
    position: int
    member: Member
    rank: int | None
    game_points: float
    score: int | None
    forfeited: bool


class Match(Terms):
    id: int
    status: str = Field(description="playing, finished, forfeited, aborted or void")
    online: bool
    legs: int
    leg: int = Field(description="The latest to have started")
    opened_at: datetime
    ended_at: datetime | None
    participants: list[Player]
    provisional: list[float] | None = Field(description="If adjourned: each position's figure")
    rated_as: list[float] | None = Field(description="If corrected for the ratings only")
    deal: dict[str, str] | None = Field(description="The start that was drawn for a real board")

    @staticmethod
    def resolve_provisional(match: play.Match) -> list[float] | None:
        return _figures(match.provisional_verdict)

    @staticmethod
    def resolve_rated_as(match: play.Match) -> list[float] | None:
        return _figures(match.rated_verdict)


def _figures(verdict: Verdict | None) -> list[float] | None:
    return None if verdict is None else [each.figure for each in verdict.placings]


class State(Schema):
    state: dict[str, Any] = Field(description="As in the socket's state message")
    legal: list[Any] = Field(description="Every move that the caller may make now")


class Challenge(Terms):
    id: int
    host: Member
    players: int
    is_open: bool
    invited: list[Member]
    proposed_at: datetime | None
    expires_at: datetime

    @staticmethod
    def resolve_invited(offer: play.Challenge) -> list[StoredMember]:
        return [each.member for each in offer.guests.all()]


class Tournament(Terms):
    slug: str
    name: str
    status: str = Field(description="open, running, finished or cancelled")
    format: str
    venue: str
    place: str
    division: int = Field(description="From 1 at the top, or 0 outside a league with divisions")
    section: str = Field(description="Its name among the sections of one event, or empty")
    category_id: int | None = Field(description="Who can enter")
    team_boards: int = Field(description="Of each encounter, or 0 in an individual event")
    rounds_total: int
    rounds_started: int | None
    entry_count: int


class Entry(Schema):
    member: Member
    number: int | None
    status: str
    team: str
    checked_in: bool
    is_struck_out: bool


class Table(Schema):
    id: int
    number: int
    sitting: int = Field(description="At a drop-in night, which match of the night it is, or 0")
    match: Match
    label: str = Field(description="For a final, a match for third place or a play-off")
    is_disputed: bool

    @staticmethod
    def resolve_is_disputed(table: Any) -> bool:
        return hasattr(table, "report") and table.report.disputed_by_id is not None


class Bye(Schema):
    member: Member = Field(validation_alias="entry.member")
    kind: str


class Standing(Schema):
    rank: int
    entry: Entry
    points: float
    tiebreaks: dict[str, float]


class SeriesEvent(Schema):
    slug: str = Field(validation_alias="tournament.slug")
    weight: float


class Series(Schema):
    slug: str
    name: str
    best: int = Field(description="How many events count for each player, or 0 for all")
    events: list[SeriesEvent]
    champions: list[Member]

    @staticmethod
    def resolve_champions(series: Any) -> list[StoredMember]:
        return [each.member for each in series.titles.all()]


class SeriesPlace(Schema):
    rank: int | None = Field(description="Null with too few events")
    member: Member
    points: float
    events: dict[str, float] = Field(description="The points from each, by slug")
    dropped: list[str]
    can_still_win: bool


class CasualResult(Schema):
    id: int
    game: str
    variant: str
    played_at: datetime
    members: list[Member]
    figures: list[float]
    match: Match | None = Field(description="If this was an opponent's record, now confirmed")

    @staticmethod
    def resolve_figures(result: play.CasualResult) -> list[float]:
        return [figure for _member, figure in result.figures]
