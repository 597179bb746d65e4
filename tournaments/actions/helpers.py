"""Giving an event to a helper, and taking it back."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.live.publish import refresh_members
from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from tournaments.actions.common import lock, log
from tournaments.actions.telling import retract_from, tell_entrants
from tournaments.models import Tournament


@transaction.atomic
def set_helper(tournament_id: int, member: Member, helps: bool, by: Member, now: datetime) -> None:
    """In every section of it, since they share a desk."""
    require_organiser(by)
    sections = Tournament.objects.filter(festival__sections=tournament_id).values_list(
        "pk", flat=True
    )
    locked = {pk: lock(pk) for pk in sorted({tournament_id, *sections})}
    if helps and not (member.login and member.is_full_member):
        raise Refused(
            _("A helper is a member with a login, and %(name)s is not.") % {"name": member}
        )
    for each in locked.values():
        if helps and each.helpers.get_or_create(member=member)[1]:
            log(each, by, now, _("%(name)s is a helper."), name=member)
            if each.pk == tournament_id:
                tell_entrants(each, [member], "helper", now, by, who=by.name)
        elif not helps and each.helpers.filter(member=member).delete()[0]:
            log(each, by, now, _("%(name)s is no longer a helper."), name=member)
            retract_from(each, [member], "helper")
    refresh_members(member.pk)
