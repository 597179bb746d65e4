"""What every change to a tournament does: check the right, take the lock, and write the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db.models import F
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext as _

from games.live import audience
from games.live.publish import refresh_members, refresh_pages
from games.players.models import Club, Member
from games.players.permissions import Forbidden, require_organiser
from games.rules.errors import Refused
from tournaments.models import Tournament
from tournaments.queries.lists import runs_desk


def lock(tournament_id: int) -> Tournament:
    """Always taken before any match's lock."""
    found = Tournament.objects.filter(pk=tournament_id)
    if not found.update(revision=F("revision") + 1):
        raise Refused(_("That tournament has been deleted."), "gone")
    return found.get()


def lock_as_organiser(tournament_id: int, by: Member | None) -> Tournament:
    """`by` is None for the site's own jobs and the command line."""
    if by is not None:
        require_organiser(by)
    return lock(tournament_id)


def require_desk(tournament_id: int, by: Member) -> None:
    if not runs_desk(by, tournament_id):
        raise Forbidden(_("Only an organiser, or a helper at this event, can do that."))


def lock_at_desk(tournament_id: int, by: Member | None) -> Tournament:
    """As `lock_as_organiser`, for what a helper may do too."""
    if by is not None:
        require_desk(tournament_id, by)
    return lock(tournament_id)


def require_unfinished(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Refused(_("This tournament is over."), "over")


@contextmanager
def as_logged() -> Iterator[None]:
    """In the club's language and with whole names, whoever acts."""
    language = Club.objects.values_list("language", flat=True).first()
    with translation.override(language), audience.override(False):
        yield


def log(
    tournament: Tournament, by: Member | None, now: datetime, text: str | Promise, **values: object
) -> None:
    """The text is lazy, so that it is written in the club's language, whoever acts."""
    with as_logged():
        tournament.log.create(by=by, at=now, text=str(text) % values)
    refresh(tournament)


def refresh(tournament: Tournament) -> None:
    refresh_pages(tournament.topic, "tournaments")


def refresh_entrants(tournament: Tournament) -> None:
    """For a change to the event as a whole, of which their own regions speak too."""
    with_login = tournament.entries.filter(member__login__isnull=False)
    refresh_members(*with_login.values_list("member_id", flat=True))
