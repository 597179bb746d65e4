"""Previewing the next round, and changing it by hand before it is published."""

import secrets
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from games.players.models import Member
from games.rules.errors import Refused
from tournaments.actions.common import lock_at_desk, require_desk
from tournaments.actions.seating import can_be_online
from tournaments.models import Draft, Tournament
from tournaments.pairing import planner
from tournaments.pairing.elsewhere import plan_without_stalling
from tournaments.pairing.plans import Breach, Plan
from tournaments.queries.next_round import NextRound, next_round


def preview(tournament_id: int, by: Member, give_way: Breach | None = None) -> None:
    """Make a draft. One that is still good is kept, unless `give_way` asks for a new one."""
    require_desk(tournament_id, by)
    tournament = Tournament.objects.get(pk=tournament_id)
    coming = next_round(tournament)
    good = Draft.objects.filter(tournament=tournament, fingerprint=coming.fingerprint())
    if give_way or not good.exists():
        plan = plan_without_stalling(coming.situation, give_way or Breach.SECOND_BYE)
        with transaction.atomic():
            tournament = lock_at_desk(tournament_id, by)
            # Nothing starts by itself while an organiser is looking it over.
            Tournament.objects.filter(pk=tournament_id).update(next_round_at=None)
            _keep(tournament, plan, coming)


@transaction.atomic
def swap(tournament_id: int, stamp: str, one: int, other: int, by: Member) -> None:
    tournament = lock_at_desk(tournament_id, by)
    plan, coming = seen_draft(tournament, stamp)
    _keep(tournament, planner.swap(plan, one, other, coming.situation), coming)


@transaction.atomic
def set_online(tournament_id: int, stamp: str, number: int, online: bool, by: Member) -> None:
    tournament = lock_at_desk(tournament_id, by)
    plan, coming = seen_draft(tournament, stamp)
    tables = list(plan.tables)
    if tournament.venue != Tournament.Venue.MIXED or not 1 <= number <= len(tables):
        raise Refused(_("Only the tables of a mixed tournament can be moved."))
    # Of an encounter, the boards that can be online are.
    if (
        online
        and not coming.teams
        and not can_be_online(
            tournament, map(coming.entries.__getitem__, tables[number - 1].players)
        )
    ):
        raise Refused(_("Someone at that table has no login."))
    tables[number - 1] = replace(tables[number - 1], online=online)
    _keep(tournament, replace(plan, tables=tuple(tables)), coming)


def seen_draft(tournament: Tournament, stamp: str) -> tuple[Plan, NextRound]:
    """The draft, if it is still the one that the organiser was shown and is still good."""
    draft = Draft.objects.filter(tournament=tournament).first()
    if draft is None:
        raise Refused(_("That round has been published already."), "stale")
    if draft.stamp != stamp:
        raise Refused(_("Another organiser has changed this pairing. Look it over again."), "stale")
    coming = next_round(tournament)
    if draft.fingerprint != coming.fingerprint():
        raise Refused(
            _("The players or results have changed since this pairing was made."), "stale"
        )
    return Plan.load(draft.plan), coming


def _keep(tournament: Tournament, plan: Plan, coming: NextRound) -> None:
    values = {
        "plan": plan.dump(),
        "fingerprint": coming.fingerprint(),
        "stamp": secrets.token_hex(8),
    }
    Draft.objects.update_or_create(tournament=tournament, defaults=values)
