from collections.abc import Collection

from django.db import transaction

from games.notices.kinds import Topic
from games.notices.models import Preferences
from games.players.models import Member, new_token


def choose(
    member: Member,
    on_site: Collection[str],
    by_mail: Collection[str],
    by_push: Collection[str] | None = None,
) -> None:
    # What is unwanted is stored, so that a topic added later starts switched on.
    unwanted = {
        "not_on_site": [topic for topic in Topic.values if topic not in on_site],
        "not_by_mail": [topic for topic in Topic.values if topic not in by_mail],
    }
    if by_push is not None:
        unwanted["not_by_push"] = [topic for topic in Topic.values if topic not in by_push]
    Preferences.objects.update_or_create(member=member, defaults=unwanted)


@transaction.atomic
def set_mail(member: Member, topic: str, is_wanted: bool, for_guardian: bool = False) -> None:
    """One topic, by a mail's own link. A guardian's choice leaves the junior's mail alone."""
    chosen, _is_new = Preferences.objects.select_for_update().get_or_create(member=member)
    field = "not_to_guardian" if for_guardian else "not_by_mail"
    others = [each for each in getattr(chosen, field) if each != topic]
    setattr(chosen, field, others if is_wanted else [*others, topic])
    chosen.save(update_fields=[field])


def set_feed(member: Member, is_on: bool) -> None:
    """Either way, the address that the feed had stops working."""
    token = new_token() if is_on else None
    Preferences.objects.update_or_create(member=member, defaults={"feed_token": token})
