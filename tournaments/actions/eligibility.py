"""Who may enter an event."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.players.models import Category, Member
from games.players.permissions import require_approved
from games.ratings.queries import strengths
from games.rules.errors import Refused
from tournaments.models import Entry, Tournament


def require_seatable(tournament: Tournament, member: Member) -> None:
    if not member.bot:
        require_approved(member)
    elif tournament.venue != Tournament.Venue.ONLINE or tournament.window_days:
        raise Refused(_("Computer players only enter online rounds that are played at once."))
    if not tournament.can_seat(member):
        raise Refused(_("%(name)s has no login, so cannot play online.") % {"name": member})


def outside_category(tournament: Tournament, members: Sequence[Member]) -> dict[Member, Category]:
    """Each with the category that they miss: a section's own, or that of the whole event."""
    people = [each for each in members if not each.bot]
    if not (tournament.category and people):
        return {}
    strength = strengths(tournament.game, tournament.variant, [each.pk for each in people])
    ratings = {pk: each.rating for pk, each in strength.items()}
    outside: dict[Member, Category] = {}
    wider = tournament.festival.category if tournament.festival else None
    for category in filter(None, dict.fromkeys([wider, tournament.category])):
        inside = category.among(ratings)
        outside |= {each: category for each in people if each.pk not in inside}
    return outside


def require_category(tournament: Tournament, members: Sequence[Member]) -> None:
    for member, category in outside_category(tournament, members).items():
        strength = strengths(tournament.game, tournament.variant, [member.pk])[member.pk]
        advice = _("An organiser can make an exception.")
        raise Refused(f"{category.why_not(member, strength.rating)} {advice}", "ineligible")


def require_no_other_section(tournament: Tournament, members: Sequence[Member]) -> None:
    if tournament.festival_id is None:
        return
    elsewhere = Entry.objects.filter(
        tournament__festival=tournament.festival_id, member__in=members
    )
    for entry in elsewhere.exclude(tournament=tournament).exclude(status=Entry.Status.WITHDRAWN)[
        :1
    ]:
        text = _("%(name)s is in %(section)s already.")
        raise Refused(text % {"name": entry, "section": entry.tournament}, "ineligible")
