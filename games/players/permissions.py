"""Who may do what. Actions check here, so that every way into them is held to the same."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.players.models import Member, club_settings
from games.rules.errors import Refused

SILENCED = gettext_lazy("An organiser has silenced you, so you cannot write to anyone.")
PHRASES_ONLY = gettext_lazy("In this match only set phrases can be sent, and no notes.")


class Forbidden(Refused):
    code = "forbidden"


def require_organiser(member: Member) -> None:
    if not member.is_organiser:
        raise Forbidden(_("Only an organiser can do that."))


def require_approved(member: Member) -> None:
    if not member.is_active:
        raise Refused(_("%(name)s is suspended, or has left.") % {"name": member}, "not-approved")
    if not member.is_approved:
        raise Refused(
            _("%(name)s can play once an organiser has approved the sign-up.") % {"name": member},
            "not-approved",
        )


def is_held_to_phrases(writer: Member, players: Iterable[Member]) -> bool:
    """Organisers are not, since they have to explain rulings."""
    young = [each for each in players if each.may_be_junior]
    if writer.is_organiser or not young:
        return False
    club = club_settings()
    return club.juniors_use_phrases and any(each.is_junior_in(club) for each in young)


def require_may_write(writer: Member, players: Iterable[Member]) -> None:
    """Words of their own, to the players of a match: a message, or the note on an offer."""
    if writer.is_silenced:
        raise Refused(str(SILENCED), "silenced")
    if is_held_to_phrases(writer, players):
        raise Refused(str(PHRASES_ONLY), "phrases-only")
