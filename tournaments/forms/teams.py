from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.forms import NameField
from games.players.models import TEAM_LENGTH, Member
from games.players.moments import MomentField
from games.players.names import fold
from games.rules.catalogue import all_variants
from games.rules.errors import Refused
from tournaments.actions.teams import Squad
from tournaments.models import Entry, Team, Tournament
from tournaments.models.events import MOST_BOARDS, NAME_LENGTH
from tournaments.queries.squads import as_typed, in_the_register, read_squad

HOW_TO_TYPE = _(
    "One name on each line, best first. A new name becomes a guest. "
    "For a new junior, add the year of birth: Ada Lovelace (2016)."
)


def _players(label: Any, **more: Any) -> forms.Field:
    widget = forms.Textarea({"rows": 6, "autocapitalize": "words"})
    return forms.CharField(label=label, max_length=4000, widget=widget, **more)


class TeamForm(forms.Form):
    name = NameField(label=_("Name of the team"), max_length=TEAM_LENGTH)
    players = _players(_("Squad"), required=False, help_text=HOW_TO_TYPE)
    is_visiting = forms.BooleanField(
        label=_("They are visitors, so none is our member of the same name"), required=False
    )
    is_exception = forms.BooleanField(
        label=_("Let in those who are outside the event’s category"), required=False
    )
    captain = forms.ModelChoiceField(
        Member.objects.able_to_play_online(),
        label=_("Captain (optional)"),
        required=False,
        help_text=_("They give the line-ups, and need not play."),
    )

    def __init__(self, data: Any, team: Team | None, squad: Sequence[Entry]) -> None:
        self.members = [each.member for each in squad]
        stored = {"name": team.name, "captain": team.captain_id} if team else {}
        super().__init__(data, initial=stored | {"players": as_typed(self.members)})
        self.team = team

    def squad(self, tournament: Tournament, now: datetime) -> Squad:
        sent = self.cleaned_data
        players = read_squad(sent["players"], sent["name"], now, self.members, sent["is_visiting"])
        if not (players or self.team):
            players = in_the_register(sent["name"], tournament)
        if not players:
            raise Refused(_("Type its players. Nobody in the register has that team."))
        return Squad(sent["name"], players, sent["captain"])


class LineUpForm(forms.Form):
    round = forms.IntegerField(widget=forms.HiddenInput, min_value=1, required=False)

    def __init__(self, data: Any, squad: Sequence[Entry], current: Sequence[Entry | None]) -> None:
        super().__init__(data)
        choices = [*((each.pk, str(each)) for each in squad), (0, _("Nobody: a forfeit"))]
        for number, entry in enumerate(current, start=1):
            self.fields[f"board_{number}"] = forms.TypedChoiceField(
                label=_("Board %(number)d") % {"number": number},
                choices=choices,
                coerce=int,
                initial=entry.pk if entry else 0,
            )

    def players(self) -> list[int | None]:
        return [self.cleaned_data[name] or None for name in self.fields if name != "round"]


class ReserveForm(forms.Form):
    team = forms.IntegerField(label=_("Team"), min_value=1, max_value=10**9)
    board = forms.IntegerField(label=_("Board"), min_value=1, max_value=MOST_BOARDS)
    entry = forms.IntegerField(label=_("Reserve"), min_value=1, max_value=10**9)


def _games_for_two() -> list[tuple[str, str]]:
    return [
        (f"{rules.key}/{variant.key}", rules.full_title(variant.key))
        for rules, variant in all_variants()
        if 2 in variant.seat_counts
    ]


class ClubMatchForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=_games_for_two)
    our_name = NameField(label=_("Our team"), max_length=TEAM_LENGTH)
    ours = _players(_("Our players"))
    their_name = NameField(label=_("Their team"), max_length=TEAM_LENGTH)
    theirs = _players(_("Their players"))
    boards = forms.IntegerField(
        label=_("Boards (optional)"),
        min_value=1,
        max_value=MOST_BOARDS,
        required=False,
        help_text=_("Otherwise as many as the shorter list. Further names are reserves."),
    )
    is_away = forms.BooleanField(label=_("We are away, and so are named second"), required=False)
    rated = forms.BooleanField(
        label=_("Rated: the result moves the ladder"), required=False, initial=True
    )
    start = MomentField(label=_("When, if not now"), required=False)
    place = NameField(label=_("Where (optional)"), max_length=120, required=False)

    def squads(self, now: datetime) -> list[Squad]:
        sent = self.cleaned_data
        ours, theirs = sent["our_name"], sent["their_name"]
        if fold(ours) == fold(theirs):
            raise Refused(_("There is already a team called %(name)s.") % {"name": ours})
        both = [
            Squad(ours, read_squad(sent["ours"], ours, now)),
            Squad(theirs, read_squad(sent["theirs"], theirs, now, is_visiting=True)),
        ]
        return both[::-1] if sent["is_away"] else both

    def tournament(self, squads: Sequence[Squad]) -> Tournament:
        sent = self.cleaned_data
        game, variant = sent["game"].split("/")
        match = Tournament(game=game, variant=variant, venue=Tournament.Venue.BOARD)
        match.name = " – ".join(each.name for each in squads)[:NAME_LENGTH]
        match.team_boards = sent["boards"] or min(len(each.players) for each in squads)
        match.place, match.rated = (
            sent["place"],
            sent["rated"] and match.rules.variant(variant).rated,
        )
        return match
