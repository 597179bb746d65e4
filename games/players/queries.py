"""Finding and naming members, without telling an outsider more of a junior than they may see."""

import re
from collections.abc import Callable

from django.db.models import Q, QuerySet

from games.live import audience
from games.players.models import ClubPage, Member, club_settings
from games.players.names import plain


def named_like(search: str, via: str = "") -> Q:
    """On members, or on rows that lead to them `via` a field."""
    typed = plain(search)
    found = Q(**{f"{via}plain_name__contains": typed})
    if not (typed and audience.is_outside()):
        return found
    club = club_settings()
    juniors = Member.objects.juniors(club)
    shown = [each.pk for each in juniors if typed in plain(each.public_name(club))]
    return found & ~Q(**{f"{via}pk__in": juniors.values("pk")}) | Q(**{f"{via}pk__in": shown})


def name_shortener() -> Callable[[str, Member], str]:
    """For text that has been written with whole names. It spares those of one member."""
    club = club_settings()
    public = {each.name: each.public_name(club) for each in Member.objects.juniors(club)}

    def shorten(text: str, spared: Member) -> str:
        names = [each for each in public if each in text and each != spared.name]
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        pattern = rf"(?<!\w)(?:{choices})(?!\w)"
        return re.sub(pattern, lambda found: public[found[0]], text) if names else text

    return shorten


def readable_pages() -> QuerySet[ClubPage]:
    pages = ClubPage.objects.all()
    return pages.filter(is_for_members=False) if audience.is_outside() else pages
