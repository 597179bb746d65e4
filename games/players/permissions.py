"""Who may do what. Actions check here, so that every way into them is held to the same."""

from django.utils.translation import gettext as _

from games.players.models import Member
from games.rules.errors import Refused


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
