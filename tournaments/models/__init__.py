from tournaments.models.entries import ByeRequest, Entry, KeptApart
from tournaments.models.events import LogEntry, Tournament
from tournaments.models.rounds import Bye, Draft, Report, Round, RoundTime, Table

__all__ = [
    "Bye",
    "ByeRequest",
    "Draft",
    "Entry",
    "KeptApart",
    "LogEntry",
    "Report",
    "Round",
    "RoundTime",
    "Table",
    "Tournament",
]
