"""Closing a season, which keeps each ladder's table as it stood."""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from games.players.models import Club, Member
from games.players.permissions import require_organiser
from games.ratings.models import Ladder, ResultLine, Season, SeasonPlace
from games.ratings.standings import Group, Standing
from games.rules.errors import Refused
from games.rules.matches import ranks_of


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), Club.objects.get().zone)


@transaction.atomic
def close_season(season: Season, by: Member, now: datetime) -> None:
    require_organiser(by)
    if season.first_day > season.last_day or season.last_day > Club.objects.get().day_at(now):
        raise Refused(_("A season must end after it begins, and no later than today."))
    start, end = start_of(season.first_day), start_of(season.last_day + timedelta(days=1))
    ladders = list(Ladder.objects.select_for_update().order_by("pk"))
    if Season.objects.filter(name=season.name).exists():
        raise Refused(_("There is already a season called %(name)s.") % {"name": season.name})
    if any(ladder.stale_at for ladder in ladders):
        raise Refused(_("The ratings are being worked out. Try again in a moment."))
    season.save()
    for ladder in ladders:
        lines = ResultLine.objects.filter(ladder=ladder, played_at__gte=start, played_at__lt=end)
        played = dict(lines.order_by().values_list("member_id").annotate(Count("pk")))
        placed = [
            each
            for each in Standing(ladder, end, is_past=True)[:]
            if played.get(each.member.pk, 0) >= season.fewest_results
        ]
        ranks = ranks_of([(-list(Group).index(each.group), each.rating) for each in placed])
        SeasonPlace.objects.bulk_create(
            SeasonPlace(
                season=season,
                ladder=ladder,
                member=each.member,
                rank=rank,
                group=each.group,
                rating=each.shown,
                results=played[each.member.pk],
            )
            for each, rank in zip(placed, ranks, strict=True)
        )
    if not season.places.exists():
        raise Refused(_("Nobody has that many rated results between those days."))


def delete_season(season: Season, by: Member) -> None:
    require_organiser(by)
    season.delete()
