"""Where a tournament stands, and where each of its players does."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils import timezone

from games.players.models import Member
from tournaments.models import Bye, Entry
from tournaments.queries.club_nights import night_to_answer, replies_for
from tournaments.queries.history import History
from tournaments.queries.lists import coming_round_times
from tournaments.queries.next_round import field_size
from tournaments.queries.nights import Night
from tournaments.queries.prospects import Prospect, prospect_of


class OwnEntry(NamedTuple):
    """All that decides a player's next step. It names nobody, so those who stand alike share it."""

    status: str
    checked_in: bool
    has_number: bool
    has_match: bool
    has_bye: bool
    byes_asked: tuple[int, ...]
    prospect: Prospect
    # At a drop-in night, why they are free and have no table.
    waits_for: str = ""

    @property
    def is_playing(self) -> bool:
        return self.status == Entry.Status.PLAYING


def stage_of_event(history: History) -> dict[str, Any]:
    tournament, paired = history.tournament, len(history.rounds)
    rounds_remain = not tournament.is_over and (not paired or paired < tournament.rounds_total)
    swiss_to_come = () if tournament.team_boards else tournament.swiss_rounds_after(paired)
    return {
        "tournament": tournament,
        "rounds": history.rounds,
        "playing": 0 if paired else field_size(tournament),
        "unfinished": next((each for each in history.rounds if each.ended_at is None), None),
        "next_round": paired + 1,
        "rounds_remain": rounds_remain,
        "may_overlap": tournament.may_overlap(paired + 1),
        "timetable": (timetable := list(coming_round_times().filter(tournament=tournament))),
        "round_starts": {each.number: each.starts_at for each in timetable},
        "is_checking_in": tournament.is_checking_in(paired),
        "takes_entries": tournament.takes_entries(paired)
        and not tournament.team_boards
        and (rounds_remain or not tournament.system.has_rounds),
        "swiss_to_come": swiss_to_come,
        "takes_replies": night_to_answer(tournament, paired) is not None
        and (bool(timetable) or tournament.system.pairs_who_is_here),
        "bracket": bool(history.knockout_rounds),
    }


def own_entries(members: Sequence[Member], history: History) -> dict[int, OwnEntry | None]:
    """By member id, in a fixed number of queries."""
    tournament = history.tournament
    found: dict[int, OwnEntry | None] = {member.pk: None for member in members}
    unfinished = [each for each in history.rounds if each.ended_at is None]
    night = Night(history)
    in_play = night.at_a_table
    reasons = {} if tournament.system.has_rounds else night.reasons(timezone.now())
    resting = set(Bye.objects.filter(round__in=unfinished[:1]).values_list("entry_id", flat=True))
    for entry in (
        tournament.entries.filter(member__in=members)
        .defer("results")
        .prefetch_related("bye_requests")
    ):
        found[entry.member_id] = OwnEntry(
            entry.status,
            entry.checked_in,
            entry.number is not None,
            entry.member_id in in_play,
            entry.pk in resting,
            tuple(each.round for each in entry.bye_requests.all()),
            prospect_of(history, entry.number),
            reasons.get(entry.number or 0, ""),
        )
    return found


def own_replies(history: History) -> dict[int, bool]:
    """Whether they are coming, by the id of each member who has said."""
    replies = replies_for(history.tournament, len(history.rounds))
    return {each.member_id: each.is_coming for each in replies}
