"""What the API sends of rounds, teams and prizes."""

from ninja import Field, Schema

from games.players.models import Member as StoredMember
from sheepclub.api.shapes import Bye, Member, Table
from tournaments.queries.prizes import PrizeRow
from tournaments.queries.teams import BoardRow, EncounterRow
from tournaments.wording import how_awarded


class Team(Schema):
    id: int
    number: int | None
    name: str
    captain: Member | None
    is_withdrawn: bool
    squad: list[Member]


class TeamPlace(Schema):
    name: str
    rank: int
    points: float
    board_points: float


class Board(Schema):
    number: int
    players: list[Member | None] = Field(description="For each team. Null for an empty board")
    points: list[float]
    table_id: int | None = Field(None, validation_alias="table.pk")

    @staticmethod
    def resolve_players(board: BoardRow) -> list[StoredMember | None]:
        return [each.member if each else None for each in board.entries]

    @staticmethod
    def resolve_points(board: BoardRow) -> list[float]:
        return [each.share for each in board.lines]


class Encounter(Schema):
    teams: list[str] = Field(description="Only one, if it has the round off")
    board_points: list[float]
    is_in_play: bool
    boards: list[Board]

    @staticmethod
    def resolve_teams(row: EncounterRow) -> list[str]:
        return [each.name for each in (row.encounter.first, row.encounter.second) if each]

    @staticmethod
    def resolve_board_points(row: EncounterRow) -> list[float]:
        return [each.game_points for each in row.lines]


class Round(Schema):
    number: int
    tables: list[Table]
    byes: list[Bye]
    encounters: list[Encounter] = Field(description="Empty in an individual event")


class LineUp(Schema):
    is_in_order: bool


class Prize(Schema):
    name: str = Field(validation_alias="prize.name")
    category_id: int | None = Field(validation_alias="prize.category_id")
    winners: list[str] = Field(description="The names of players or teams")
    members: list[Member]
    reason: str = Field(description="How a tie was settled, or empty")

    @staticmethod
    def resolve_members(row: PrizeRow) -> list[StoredMember]:
        return [each.member for each in row.awards]

    @staticmethod
    def resolve_reason(row: PrizeRow) -> str:
        return how_awarded(row.reason, len(row.winners))
