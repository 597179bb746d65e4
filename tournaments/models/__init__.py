from tournaments.models.encounters import Board, Encounter
from tournaments.models.entries import ByeRequest, Entry, Helper, KeptApart, Placing, Reply
from tournaments.models.events import LogEntry, Tournament
from tournaments.models.prizes import Award, Prize
from tournaments.models.rounds import Account, Bye, Draft, Report, Round, RoundTime, Table
from tournaments.models.seasons import Pyramid, Repeat
from tournaments.models.sections import Festival
from tournaments.models.series import Series, SeriesEvent, Title
from tournaments.models.teams import Team
from tournaments.models.undoing import FormerTable, Snapshot

__all__ = [
    "Account",
    "Award",
    "Board",
    "Bye",
    "ByeRequest",
    "Draft",
    "Encounter",
    "Entry",
    "Festival",
    "FormerTable",
    "Helper",
    "KeptApart",
    "LogEntry",
    "Placing",
    "Prize",
    "Pyramid",
    "Repeat",
    "Reply",
    "Report",
    "Round",
    "RoundTime",
    "Series",
    "SeriesEvent",
    "Snapshot",
    "Table",
    "Team",
    "Title",
    "Tournament",
]
