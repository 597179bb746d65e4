from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from games.rules.errors import Refused
from tournaments.actions.rounds import NoLegalPairing, plan_next, start_round
from tournaments.management.common import TournamentCommand, tournament_called
from tournaments.pairing.plans import Breach
from tournaments.queries.history import History
from tournaments.queries.lists import numbered_entries
from tournaments.queries.teams import Teams
from tournaments.standings.cards import Kind
from tournaments.wording import explain


class Command(TournamentCommand):
    help = "Pair and publish a tournament's next round."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="only show it")
        parser.add_argument(
            "--allow", type=Breach, choices=Breach, help="the rule to break if no pairing is legal"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        tournament = tournament_called(options["slug"])
        number = tournament.rounds.count() + 1
        try:
            if options["dry_run"]:
                plan, coming = plan_next(tournament, options["allow"])
                entries = coming.competitors
            else:
                plan = start_round(tournament.pk, number, None, timezone.now(), options["allow"])
                entries = Teams(History(tournament)).numbered or numbered_entries(tournament)
        except NoLegalPairing as refusal:
            raise Refused(
                f"{refusal} Choose a rule to break: --allow {'|'.join(Breach)}."
            ) from None
        paired = {
            "round": number,
            "tables": [table.players for table in plan.tables],
            "byes": [rest.player for rest in plan.rests if rest.kind is not Kind.REQUESTED],
            "requested_byes": [rest.player for rest in plan.rests if rest.kind is Kind.REQUESTED],
            "notes": (notes := explain(plan.notes, entries)),
        }
        lines = [
            f"{index:>4}  " + " – ".join(f"{entries[each]} ({each})" for each in table.players)
            for index, table in enumerate(plan.tables, start=1)
        ]
        lines += [f" bye  {entries[rest.player]} ({rest.player})" for rest in plan.rests]
        self.report(options, paired, [f"Round {number}", *lines, *notes])
