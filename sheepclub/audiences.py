"""Categories, teams and events, as those to whom an organiser can write."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from games.notices.audiences import AUDIENCES, Audience
from games.players.models import Category, Member, club_settings
from sheepclub.membership import register
from tournaments.actions.telling import players_of
from tournaments.models import Entry, Team, Tournament
from tournaments.queries.lists import CURRENT

EVENTS_LISTED = 40


def declare() -> None:
    teams = Member.objects.active().exclude(team="").order_by("team").values_list("team", "team")
    squads = Team.objects.filter(tournament__status__in=CURRENT).select_related("tournament")
    AUDIENCES.update(
        event=Audience(_("The entrants of an event"), _events, _entrants),
        category=Audience(
            _("A category"), lambda: Category.objects.values_list("pk", "name"), _in_category
        ),
        team=Audience(_("A team"), teams.distinct, lambda name: Member.objects.filter(team=name)),
        squad=Audience(
            _("A squad in a team event"),
            lambda: [(each.pk, f"{each}, {each.tournament}") for each in squads.all()],
            _squad,
        ),
    )


def _events() -> list[tuple[int, str]]:
    listed = Tournament.objects.values_list("pk", "name")
    return [*listed.filter(status__in=CURRENT), *listed.exclude(status__in=CURRENT)[:EVENTS_LISTED]]


def _entrants(pk: str) -> QuerySet[Member]:
    event = Tournament.objects.filter(pk=pk).first()
    return players_of(event) if event else Member.objects.none()


def _in_category(pk: str) -> QuerySet[Member]:
    category = Category.objects.filter(pk=pk).first()
    return (
        register.found(club_settings(), "", "", "", category) if category else Member.objects.none()
    )


def _squad(pk: str) -> QuerySet[Member]:
    players = (
        Entry.objects.filter(squad=int(pk)).exclude(status=Entry.Status.WITHDRAWN).values("member")
    )
    captain = Team.objects.filter(pk=pk).values("captain")
    return Member.objects.filter(Q(pk__in=players) | Q(pk__in=captain))
