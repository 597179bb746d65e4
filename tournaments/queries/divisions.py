"""Who would play in which division."""

from collections.abc import Sequence
from itertools import groupby

from django.db.models import Count
from django.utils.translation import gettext as _

from games.players.models import Member
from games.ratings.queries import strengths
from games.rules.errors import Refused
from tournaments.models import Entry, Pyramid, Tournament
from tournaments.queries.history import History, Row
from tournaments.standings.divisions import even_groups, exchanges, next_groups

# For each member, the number of their division, or 0 if they are not to play.
Proposal = dict[Member, int]


def first_groups(league: Tournament, count: int) -> Proposal:
    """Its entrants, by rating."""
    members = {each.member_id: each.member for each in league.entries.select_related("member")}
    standing = strengths(league.game, league.variant, list(members))
    groups = even_groups(sorted(members, key=lambda pk: -standing[pk].rating), count)
    return {members[pk]: number for number, group in enumerate(groups, start=1) for pk in group}


def groups_after(pyramid: Pyramid) -> Proposal:
    """For the next season, with those who left or stopped coming set not to play."""
    divisions = list(pyramid.divisions.order_by("division"))
    if unfinished := next((each for each in divisions if not each.is_over), None):
        raise Refused(_("%(name)s has not finished.") % {"name": unfinished})
    entries = [[row.entry for row in History(each).standings()] for each in divisions]
    members = {each.member_id: each.member for own in entries for each in own}
    gone = {
        each.member_id
        for own in entries
        for each in own
        if each.status == Entry.Status.WITHDRAWN or not each.member.is_approved
    }
    groups = next_groups([[each.member_id for each in own] for own in entries], pyramid.moves, gone)
    placed = {pk: number for number, group in enumerate(groups, start=1) for pk in group}
    return {members[pk]: placed.get(pk, 0) for pk in [*placed, *gone] if members[pk].is_approved}


def zones_of(tournament: Tournament, standings: Sequence[Row]) -> dict[int | None, str]:
    """By starting number: "up" or "down" for those who stand to move."""
    if tournament.pyramid is None:
        return {}
    listed = tournament.pyramid.divisions.annotate(size=Count("entries")).order_by("division")
    sizes = dict(listed.values_list("pk", "size"))
    moves = [0, *exchanges(list(sizes.values()), tournament.pyramid.moves), 0]
    up, down = moves[(at := list(sizes).index(tournament.pk)) : at + 2]
    staying = [row.entry for row in standings if row.entry.status != Entry.Status.WITHDRAWN]
    relegated = staying[len(standings) - down :]
    return {each.number: "up" for each in staying[:up]} | {e.number: "down" for e in relegated}


def tied_at_a_line(pyramid: Pyramid) -> list[list[Entry]]:
    """Each group of players who share a rank, and of whom only some would move."""
    found = []
    for division in pyramid.divisions.order_by("division"):
        zones = zones_of(division, rows := History(division).standings())
        for _rank, level in groupby(rows, key=lambda row: row.standing.rank):
            tied = [row.entry for row in level if row.entry.status != Entry.Status.WITHDRAWN]
            if len({zones.get(each.number) for each in tied}) > 1:
                found.append(tied)
    return found
