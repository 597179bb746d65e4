"""Members who may be one person twice, so that an organiser can be asked."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from games.players.likeness import nearest
from games.players.models import Member
from games.players.names import plain

# After this long, two of one name are taken to be two people.
ASK_FOR = timedelta(days=30)


def unclaimed(now: datetime) -> list[tuple[Member, Member]]:
    """Records without a login, each with a newcomer who signed up under the same name."""
    records = Member.objects.active().filter(login=None)
    newcomers = Member.objects.people().filter(
        login__isnull=False,
        joined_at__gt=now - ASK_FOR,
        plain_name__in=records.values("plain_name"),
    )
    return [
        (record, newcomer)
        for newcomer in newcomers
        for record in records.filter(plain_name=newcomer.plain_name)
    ]


def lookalikes(names: Iterable[str]) -> list[tuple[str, str]]:
    """Those of `names` that look like a slip for a member's, each with that member's name."""
    members, found = list(Member.objects.active().values_list("pk", "plain_name", "name")), []
    for name in names:
        near = nearest(plain(name), {pk: key for pk, key, each in members if each != name})
        found += [(name, each) for pk, _key, each in members if pk == near]
    return found
