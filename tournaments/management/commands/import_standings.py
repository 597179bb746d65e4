from argparse import ArgumentParser
from typing import Any

from games.transfers.management.common import ImportCommand
from games.transfers.models import Import


class Command(ImportCommand):
    help = (
        "Add past events from a spreadsheet of final standings, a crosstable or a roll of honour."
    )
    kind = Import.Kind.STANDINGS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        self.add_date_arguments(parser)
        parser.add_argument("--event", help="its name, for a file with no event column")
        parser.add_argument("--game", help="for a file with no game column")
        parser.add_argument("--skip-other-games", action="store_true")
        parser.add_argument("--series", metavar="SLUG", help="for the events to count towards")

    def handle(self, *args: Any, **options: Any) -> None:
        summary = self.run_import(options).summary
        verb = "Would add" if options["dry_run"] else "Added"
        line = (
            f"{verb} {summary['new']} events and {len(summary['new_members'])} members; "
            f"{summary['known']} events were here already."
        )
        self.report_all(options, summary, [line])
