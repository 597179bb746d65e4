"""Reading a squad as it is typed, and seeding the teams."""

import re
from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.players.models import NAME_LENGTH, Member
from games.players.names import fold, plain, tidy, validate_visible
from games.ratings.queries import strengths
from games.rules.errors import Refused, quoted
from tournaments.models import Entry, Team, Tournament
from tournaments.queries.teams import Teams, line_up_of

MOST_IN_A_SQUAD = 40
# A place in a pasted list, the name, a year of birth, and a namesake's number.
LINE = re.compile(r"(?:[0-9]{1,2}[.)] )?(.*?)(?: ?\( ?([0-9]{4}) ?\))?(?: #([0-9]{1,9}))?")


def read_squad(
    text: str, team: str, now: datetime, known: Sequence[Member] = (), is_visiting: bool = False
) -> list[Member]:
    """One name a line. A new one is a guest. Neither they nor a year of birth is saved yet.

    The `known` are preferred to their namesakes. A visitor is never taken for one of the club's.
    """
    lines = [tidy(each) for each in text.splitlines() if each.strip()]
    if len(lines) > MOST_IN_A_SQUAD:
        raise Refused(_("A squad has at most %(most)d players.") % {"most": MOST_IN_A_SQUAD})
    parsed = [found.groups() for each in lines if (found := LINE.fullmatch(each))]
    # The suspended too, who would otherwise come back as guests.
    people = Member.objects.people().filter(plain_name__in=[plain(name) for name, *_more in parsed])
    candidates = [each for each in people if not is_visiting or _visits_with(each, team)]
    squad = []
    for name, year, number in parsed:
        _require_name(name)
        alike = [each for each in known if fold(each.name) == fold(name)]
        alike = alike or [each for each in candidates if each.plain_name == plain(name)]
        alike = [each for each in alike if each.is_approved] or alike
        if not (is_visiting or len(alike) < 2):
            alike = [each for each in alike if not each.is_guest] or alike
        if number:
            alike = [each for each in people if each.pk == int(number)]
        if len(alike) > 1 or (number and not alike):
            choices = ", ".join(f"{each} #{each.pk}" for each in alike) or name
            raise Refused(
                _("Say which is meant, by typing one of: %(choices)s.") % {"choices": choices}
            )
        [member] = alike or [Member.without_login(name, now, is_guest=True, team=team)]
        if year:
            _give_birth_year(member, int(year), now)
        squad.append(member)
    return squad


def _give_birth_year(member: Member, year: int, now: datetime) -> None:
    if not 1900 <= year <= now.year:
        text = _("{0} holds no year of birth. Write it with four digits, from 1900 to {1}.")
        raise Refused(text.format(quoted(f"{member.name} ({year})"), now.year))
    if member.birth_year not in (None, year):
        text = _("%(name)s has another year of birth in the register. Correct one of them.")
        raise Refused(text % {"name": member})
    member.birth_year = year


def as_typed(squad: Sequence[Member]) -> str:
    names = [fold(each.name) for each in squad]
    return "\n".join(
        f"{each.name} #{each.pk}" if names.count(fold(each.name)) > 1 else each.name
        for each in squad
    )


def in_the_register(team: str, tournament: Tournament) -> list[Member]:
    """Those whose team it is there, strongest first."""
    named = [
        each for each in Member.objects.active().exclude(team="") if fold(each.team) == fold(team)
    ]
    strength = strengths(tournament.game, tournament.variant, [each.pk for each in named])
    return sorted(named, key=lambda each: -strength[each.pk].rating)[:MOST_IN_A_SQUAD]


def seeded_teams(teams: Teams) -> tuple[dict[int, Team], dict[int, Entry]]:
    """Before the start: the teams and their players, by the numbers that they would be given."""
    tournament, squads = teams.tournament, teams.squads
    if tournament.seeding == Tournament.Seeding.GIVEN:
        return teams.numbered, teams.history.entries
    everyone = [entry for squad in squads.values() for entry in squad]
    strength = strengths(tournament.game, tournament.variant, [each.member_id for each in everyone])
    for entry in everyone:
        entry.rating = round(strength[entry.member_id].rating)
    for team in teams.all:
        if team.pk not in squads:
            raise Refused(_("%(team)s has no players yet.") % {"team": team})

    def order(team: Team) -> float:
        seated = filter(None, line_up_of(team, squads[team.pk], tournament.team_boards))
        by_rating = -fmean([each.rating or 0 for each in seated] or [0])
        return team.lot if tournament.seeding == Tournament.Seeding.LOT else by_rating

    # Of two, the one that was entered first is at home.
    ranked = sorted(teams.all, key=order) if len(teams.all) > 2 else teams.all
    players = (entry for team in ranked for entry in squads[team.pk])
    return dict(enumerate(ranked, start=1)), dict(enumerate(players, start=1))


def _visits_with(member: Member, team: str) -> bool:
    return member.is_guest and fold(member.team) == fold(team)


def _require_name(name: str) -> None:
    if len(name) > NAME_LENGTH:
        raise Refused(
            _("%(line)s is too long for a name. Put one on each line.") % {"line": quoted(name)}
        )
    try:
        validate_visible(name)
    except ValidationError as error:
        raise Refused(f"{quoted(name)}: {error.message}") from None
