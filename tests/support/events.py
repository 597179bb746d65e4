"""Over-the-board events, run through the real actions."""

from django.db.models import Q

from games.players.actions.roster import add_member
from tests.support.club import GAME, NOW
from tournaments.actions import entries, events, nights, results, rounds
from tournaments.actions.encounters import call_up
from tournaments.actions.line_ups import give_line_up
from tournaments.actions.teams import Squad, save_team
from tournaments.forms.desk import verdict_for
from tournaments.models import Encounter, Table, Tournament
from tournaments.queries.history import History
from tournaments.queries.team_scores import team_places


class Hall:
    """Players are called P1, P2 and so on, and those are their starting numbers too."""

    def __init__(self, organiser, players, **settings):
        usual = {"name": "Cup", "game": GAME, "venue": "board", "starts_rounds_itself": False}
        self.by, self.now = organiser, NOW
        usual |= {"pairs_itself": False}
        self.pk = events.create(Tournament(**usual | settings), organiser, NOW).pk
        self.members = {}
        for number in range(1, players + 1):
            self.enter(f"P{number}")

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.pk)

    def enter(self, who):
        member = add_member(who, self.by, NOW) if isinstance(who, str) else who
        self.members[member.name] = member
        return entries.join(self.pk, member, self.by, NOW)

    def do(self, action, name, *more):
        return action(self.pk, self.members[name], *more, self.by, NOW)

    def start(self, **options):
        return rounds.start_round(
            self.pk, self.tournament.rounds.count() + 1, self.by, NOW, **options
        )

    def pair(self):
        """In whichever way its format does."""
        if self.tournament.system.has_rounds:
            self.start()
            return
        still_in = [each.member for each in self.tournament.entries.filter(status="playing")]
        entries.take_register(self.pk, still_in, [], self.by, self.now)
        if not self.tournament.rounds.exists():
            self.start()
        nights.pair_whoever_is_free(self.pk, self.by, self.now)

    def tables(self, number=None):
        number = number or self.tournament.rounds.count()
        return list(Table.objects.filter(round__tournament=self.pk, round__number=number))

    def pairings(self, number=None):
        return [sorted(str(table.match).split(" – ")) for table in self.tables(number)]

    def table_of(self, name, number=None):
        return [each for each in self.tables(number) if name in str(each.match).split(" – ")][-1]

    def score(self, table, text, now=NOW):
        table = Table.objects.get(pk=table.pk)
        results.set_result(table.pk, verdict_for(table.match, text), table.stamp, self.by, now)

    def wins(self, name, number=None, now=NOW):
        table = self.table_of(name, number)
        self.score(table, "2-0" if str(table.match).startswith(f"{name} ") else "0-2", now)

    def play_round(self, now=NOW):
        """Start a round, in which the better seed wins everything."""
        self.start()
        for table in self.tables():
            if table.match.is_playing:
                seeds = [int(name[1:]) for name in str(table.match).split(" – ")]
                if table.match.legs > 1:
                    self.wins(f"P{min(seeds)}", now=now)
                else:
                    self.score(table, " ".join(str(99 - seed) for seed in seeds), now)

    def play_out(self):
        while not self.tournament.is_over:
            self.play_round()

    def standings(self):
        rows = History(self.tournament).standings()
        return [(row.standing.rank, str(row.entry), row.standing.points) for row in rows]

    def points(self):
        return {name: points for _rank, name, points in self.standings()}

    def statuses(self):
        return {str(entry): entry.status for entry in self.tournament.entries.all()}

    def log(self):
        return [(line.by and line.by.name, line.text) for line in self.tournament.log.reverse()]


class TeamHall(Hall):
    """Teams are called A, B and so on. Each has a reserve: on two boards, A has A1, A2 and A3."""

    def __init__(self, organiser, names, boards=2, captain=None, **settings):
        super().__init__(organiser, 0, team_boards=boards, **settings)
        for name in names:
            players = [f"{name}{number}" for number in range(1, boards + 2)]
            self.save(name, *players, captain=captain if name == names[0] else None)

    def save(self, name, *players, captain=None):
        for each in players:
            self.members[each] = self.members.get(each) or add_member(each, self.by, NOW)
        known = self.tournament.teams.filter(name=name).first()
        squad = Squad(name, [self.members[each] for each in players], captain)
        return save_team(self.pk, known and known.pk, squad, self.by, NOW)

    def team(self, name):
        return self.tournament.teams.get(name=name)

    def entry(self, name):
        return self.tournament.entries.get(member=self.members[name])

    def line_up(self, team, *names, by=None, now=NOW):
        players = [each and self.entry(each).pk for each in names]
        return give_line_up(self.team(team).pk, players, by or self.by, now)

    def call_up(self, name, board, by=None):
        entry = self.entry(name)
        own = Q(first=entry.squad) | Q(second=entry.squad)
        encounter = Encounter.objects.filter(own).last()
        return call_up(encounter.pk, entry.squad_id, board, entry.pk, by or self.by, NOW)

    def boards(self):
        return [str(each.match) for each in self.tables()]

    def table(self):
        return [place[:4] for place in team_places(History(self.tournament))]
