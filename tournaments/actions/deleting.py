"""Deleting an imported tournament, which goes as it came: out of sight at once, then in batches."""

import secrets
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.play.models import CasualOpponent, Match, Participant
from games.players.models import Member
from games.rules.errors import Refused
from games.transfers.actions.jobs import drop_previews
from tournaments.actions.common import lock_as_organiser, refresh, refresh_entrants
from tournaments.actions.imports import discard
from tournaments.actions.placings import award
from tournaments.actions.telling import tell_deleted
from tournaments.models import Entry, Tournament


def delete_imported(tournament_id: int, by: Member, now: datetime) -> None:
    with transaction.atomic():
        tournament = lock_as_organiser(tournament_id, by)
        if not tournament.is_imported:
            raise Refused(_("A tournament that has started cannot be deleted. Cancel it instead."))
        matches = Match.objects.filter(table__round__tournament=tournament)
        if matches.filter(status=Match.Status.PLAYING, online=True).exists():
            raise Refused(_("It has games under way. Cancel it first."))
        if strangers := list(_known_only_from(tournament).values_list("pk", flat=True)):
            drop_previews()
            Member.objects.filter(pk__in=strangers).update(status=Member.Status.VISITOR)
        tell_deleted(tournament, by, now)
        refresh(tournament)
        refresh_entrants(tournament)
        refresh_pages("members", "matches")
        tournament.entries.update(final_rank=None)
        tournament.status, tournament.slug = Tournament.IMPORTING, secrets.token_hex(16)
        tournament.next_round_at = None
        tournament.save()
        award(tournament)
    discard(tournament_id, now)


def _known_only_from(tournament: Tournament) -> QuerySet[Member]:
    """The members whom its import made, and of whom the club has learnt nothing since."""
    made = Member.objects.active().filter(
        entries__tournament=tournament, joined_at=tournament.created_at
    )
    bare = made.filter(login=None, email="", team="", former_names=[], claims=None, ratings=None)
    bare = bare.filter(birth_year=None, guardian_email="", note="", categories=None)
    traces: tuple[QuerySet[Any], ...] = (
        Entry.objects.exclude(tournament=tournament),
        Participant.objects.exclude(match__table__round__tournament=tournament),
        CasualOpponent.objects.all(),
    )
    for elsewhere in traces:
        bare = bare.exclude(pk__in=elsewhere.filter(member__in=made).values("member"))
    return bare.filter(result_lines=None, season_places=None)
