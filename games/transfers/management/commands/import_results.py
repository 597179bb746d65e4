from argparse import ArgumentParser
from typing import Any

from games.rules.errors import Refused
from games.sheets.cells import AmbiguousDates, DateOrder
from games.transfers.management.common import ImportCommand
from games.transfers.models import Import


class Command(ImportCommand):
    help = "Add past rated results from a spreadsheet. Unknown names become members."
    kind = Import.Kind.RESULTS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--date-order", type=DateOrder, choices=DateOrder, help="for 03/04/2026"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            summary = self.run_import(options, options["date_order"]).summary
        except AmbiguousDates as doubt:
            raise Refused(f"{doubt} Say which with --date-order dmy or mdy.") from None
        counts = {key: summary[key] for key in ("new", "known", "new_members")}
        verb = "Would add" if options["dry_run"] else "Added"
        line = (
            f"{verb} {counts['new']} results and {len(counts['new_members'])} members; "
            f"{counts['known']} results were here already."
        )
        self.report(options, counts, [line])
