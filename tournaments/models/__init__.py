from tournaments.models.entries import ByeRequest, Entry, KeptApart
from tournaments.models.events import LogEntry, Tournament
from tournaments.models.rounds import Account, Bye, Draft, Report, Round, RoundTime, Table
from tournaments.models.seasons import Pyramid, Repeat
from tournaments.models.series import Series, SeriesEvent, Title
from tournaments.models.undoing import FormerTable, Snapshot

__all__ = [
    "Account",
    "Bye",
    "ByeRequest",
    "Draft",
    "Entry",
    "FormerTable",
    "KeptApart",
    "LogEntry",
    "Pyramid",
    "Repeat",
    "Report",
    "Round",
    "RoundTime",
    "Series",
    "SeriesEvent",
    "Snapshot",
    "Table",
    "Title",
    "Tournament",
]
