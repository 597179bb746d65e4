"""The demo club's teams and juniors: a match against neighbours, a league and a schools' cup."""

from datetime import date, datetime, timedelta

from games.players.actions.categories import save_category
from games.players.models import Category, Member
from games.rules.shepherds_and_wolf import ShepherdsAndWolf
from sheepclub.demo.members import NEIGHBOURS, PUPILS, SCHOOLS, TEAMS
from sheepclub.demo.season import A_MATCH, DemoSeason
from sheepclub.membership.editing import save_member
from tournaments.actions import entries, events, rounds
from tournaments.actions.announcing import announce_match
from tournaments.actions.helpers import set_helper
from tournaments.actions.prizes import set_event_prizes
from tournaments.actions.sections import split_into_sections
from tournaments.actions.teams import Squad, save_team
from tournaments.forms.kinds import KINDS
from tournaments.models import Prize, Tournament
from tournaments.queries.sections import by_category
from tournaments.queries.squads import read_squad

GAME = ShepherdsAndWolf.key
BOARDS = 4


class DemoTeams(DemoSeason):
    def match_against_neighbours(self, now: datetime) -> None:
        visitors = read_squad("\n".join(NEIGHBOURS), "Low Meadow", now, is_visiting=True)
        squads = [Squad("High Pasture", self.field[:BOARDS]), Squad("Low Meadow", visitors)]
        match = Tournament(
            name="High Pasture – Low Meadow", game=GAME, venue="board", team_boards=BOARDS
        )
        self.enter_results(
            announce_match(match, squads, None, self.organiser, now), now + A_MATCH, None
        )

    def team_league(self, captain: Member, now: datetime) -> None:
        """Its second round is under way, and each team has a reserve."""
        league = Tournament(name="Valley Team League", game=GAME, **KINDS["team-league"].settings)
        events.create(league, self.organiser, now)
        for at, name in enumerate(TEAMS):
            players = self.field[at :: len(TEAMS)][: BOARDS + 1]
            squad = Squad(name, players, players[0] if at else captain)
            save_team(league.pk, None, squad, self.organiser, now)
        for number, results in ((1, None), (2, 5)):
            rounds.start_round(league.pk, number, self.organiser, now + number * A_MATCH)
            self.enter_results(league, now + (number + 1) * A_MATCH, results)

    def schools_cup(self, helper: Member, now: datetime) -> None:
        by, new_year = self.organiser, date(now.year, 1, 1)
        ages = [Category(name=f"Under {n}", age_under=n, age_on=new_year) for n in (11, 14)]
        newcomers = Category(name="First year", is_by_hand=True)
        for each in (*ages, newcomers):
            save_category(each, by)
        pupils = []
        for at, name in enumerate(PUPILS):
            details = {"team": SCHOOLS[at % len(SCHOOLS)], "birth_year": now.year - 8 - at // 2}
            chosen = {"categories": [newcomers] * (at % 4 == 1), "is_guest": at > 3}
            pupils.append(save_member(None, {"name": name} | details | chosen, by, now))
        cup = Tournament(name="Schools’ Cup", game=GAME, venue="board", rounds_planned=3)
        cup.has_team_scores, cup.team_best, cup.starts_rounds_itself = True, 2, False
        entries.join_several(events.create(cup, by, now).pk, pupils, by, now)
        prizes = [Prize(name="Champion"), Prize(name="Runner-up")]
        prizes += [
            Prize(name="Best newcomer", category=newcomers),
            Prize(name="Best school", is_for_teams=True),
        ]
        set_event_prizes(cup.pk, prizes, True, by, now)
        set_helper(cup.pk, helper, True, by, now)
        for section in split_into_sections(cup.pk, by_category(cup, ages), by, now).sections:
            for number in range(1, cup.rounds_planned + 1):
                rounds.start_round(section.pk, number, helper, now + number * timedelta(hours=1))
                self.enter_results(section, now + number * timedelta(hours=1) + A_MATCH, None)
