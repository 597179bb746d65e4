from argparse import ArgumentParser
from typing import Any

from games.rules.errors import Refused
from games.sheets.cells import DateOrder
from games.sheets.choices import Choices
from games.transfers.actions.importers import Checked
from games.transfers.management.common import ImportCommand
from games.transfers.models import Import


class Command(ImportCommand):
    help = "Add past rated results from a spreadsheet. Unknown names become members."
    kind = Import.Kind.RESULTS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        self.add_date_arguments(parser)
        parser.add_argument("--game", help="for a file with no game column")
        parser.add_argument("--skip-other-games", action="store_true", help="and count them")
        parser.add_argument(
            "--fill-down", action="store_true", help="an empty date or game is the one above"
        )
        parser.add_argument(
            "--score-order",
            type=DateOrder,
            choices=DateOrder,
            help="for scores that became dates: dmy if 14-9 became 14 September",
        )
        clash = parser.add_mutually_exclusive_group()
        about = "a result of the same players on the same day"
        clash.add_argument("--replace", action="store_const", const=True, help=f"replace {about}")
        clash.add_argument(
            "--keep-both", dest="replace", action="store_const", const=False, help=f"keep {about}"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        summary = self.run_import(options).summary
        counts = {key: summary[key] for key in ("new", "known", "new_members", "clashes")}
        counts["replaced"] = summary["clash_count"] * summary["replaces"]
        counts["skipped_rows"] = sum(map(len, self.notes.skipped.values()))
        verb = "Would add" if options["dry_run"] else "Added"
        lines = [
            f"{verb} {counts['new'] - counts['replaced']} results and "
            f"{len(counts['new_members'])} members; {counts['known']} results were here already; "
            f"{counts['skipped_rows']} rows are skipped."
        ]
        if count := summary["clash_count"]:
            lines += _clashes(summary)
            lines.append(
                f"{count} earlier results are replaced. With --keep-both, they would stay."
                if summary["replaces"]
                else f"{count} earlier results stay too. With --replace, they would not."
            )
        self.report_all(options, counts, lines)

    def require_settled(self, checked: Checked, choices: Choices) -> None:
        if checked.summary["replaces"] and choices.replace is None:
            advice = "Use --replace if these are corrections, or --keep-both if they played again."
            raise Refused("\n".join([*_clashes(checked.summary), advice]))


def _clashes(summary: dict[str, Any]) -> list[str]:
    def result(row: dict[str, Any]) -> str:
        return ", ".join(f"{name} {figure:g}" for name, figure in row["players"])

    return [
        f"Row {each['row']}: {result(each)}. That day already has {result(each['was'])}."
        for each in summary["clashes"]
    ]
