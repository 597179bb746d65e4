"""What an organiser has said about a file."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is worked out from the file, or asked for."""

    # From a heading, or a place such as "#3", to a field. An empty field leaves the column out.
    columns: Mapping[str, str] = field(default_factory=dict)
    # From 1, or 0 if the file has none.
    headings_row: int | None = None
    encoding: str = ""
    sheet: str = ""
    date_order: str = ""
    # As 2026-03-14, for rows that have no date.
    day: str = ""
    fill_down: bool = False
    game: str = ""
    skip_other_games: bool = False
    # Of scores that a spreadsheet has turned into dates: "dmy" if the day was the first figure.
    score_order: str = ""
    # From a name as the file has it to a member's id, or to 0 for someone new.
    names: Mapping[str, int] = field(default_factory=dict)
    # Whether a new row replaces a result of the same players on the same day.
    replace: bool | None = None
    # Of past events: the name of one that has none, and the slug of a series for them to join.
    event: str = ""
    series: str = ""
    # Of a TRF: the format to go on with.
    system: str = ""
    # Earlier imports' `Notes.to_remember`.
    remembered: Mapping[str, str] = field(default_factory=dict)

    def dump(self) -> dict[str, Any]:
        return asdict(self) | {"remembered": {}}
