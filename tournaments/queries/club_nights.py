"""Telling one night of a season from the next, and who is coming."""

from datetime import datetime, time, timedelta

from django.db.models import Q

from games.players.models import Club, Member
from tournaments.models import Entry, Reply, Tournament

NIGHT_ENDS = time(5)


def next_dawn(now: datetime) -> datetime:
    club = Club.objects.get()
    today = datetime.combine(club.day_at(now), NIGHT_ENDS, club.zone)
    return today if today > now else today + timedelta(days=1)


def is_later_night(tournament: Tournament, number: int, now: datetime) -> bool:
    """Whether a round has been played tonight, and this one is laid out for a night to come."""
    if not tournament.system.is_open_ended or number > tournament.rounds_planned:
        return False
    latest, planned = tournament.rounds.last(), tournament.round_times.filter(number=number).first()
    return bool(latest and planned and now < next_dawn(latest.started_at) < planned.starts_at)


def night_to_answer(tournament: Tournament, paired: int) -> int | None:
    """The first round of the night that members can say they are coming to, if there is one."""
    is_to_come = not paired or (tournament.system.has_rounds and tournament.system.is_open_ended)
    can_answer = is_to_come and tournament.is_checking_in(paired) and not tournament.team_boards
    return paired + 1 if can_answer else None


def replies_for(tournament: Tournament, paired: int) -> list[Reply]:
    """A drop-in night keeps them while it runs, for those who come late."""
    number = night_to_answer(tournament, paired) if tournament.system.has_rounds else 1
    if number is None or tournament.is_over:
        return []
    return list(tournament.replies.filter(round=number).select_related("member"))


def expected(tournament: Tournament, paired: int) -> dict[str, list[Member]]:
    """Of those who have answered and are neither checked in nor on the waiting list."""
    if not (replies := replies_for(tournament, paired)):
        return {}
    settled = tournament.entries.filter(
        Q(checked_in=True) | ~Q(results=[]) | Q(status=Entry.Status.WAITING)
    )
    here = set(settled.values_list("member", flat=True))
    waiting = [each for each in replies if each.member_id not in here and each.member.is_approved]
    return {
        "coming": [each.member for each in waiting if each.is_coming],
        "not_coming": [each.member for each in waiting if not each.is_coming],
    }
