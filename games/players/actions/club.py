"""Setting up the club, and its settings."""

from django.core.signing import Signer
from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.live.publish import recheck_visitors, refresh_pages
from games.players.actions.accounts import create_login
from games.players.models import Club, Member
from games.players.permissions import Forbidden, require_organiser
from games.rules.errors import Refused


def setup_token() -> str:
    """Proves access to the server's terminal. It is worth nothing once the club exists."""
    return Signer(salt="first-organiser").signature("setup")[:24]


def require_setup_token(token: str) -> None:
    if Club.objects.exists():
        raise Forbidden(_("This link has been used: the club is set up. Sign in instead."))
    if not constant_time_compare(token, setup_token()):
        raise Forbidden(_("This is not the set-up link. Copy it from the terminal again."))


@transaction.atomic
def found_club(club: Club, name: str, email: str, password: str) -> Member:
    """Create the club and its first organiser."""
    club.pk = 1
    try:
        club.save(force_insert=True)
    except IntegrityError:
        raise Refused(_("This club has been set up already.")) from None
    return create_login(Member(name=name, email=email, is_organiser=True), password)


def save_club(club: Club, by: Member) -> None:
    require_organiser(by)
    club.save()
    refresh_pages("members", "names")
    if club.is_private:
        recheck_visitors()
