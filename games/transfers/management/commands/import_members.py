from typing import Any

from games.transfers.management.common import ImportCommand
from games.transfers.models import Import


class Command(ImportCommand):
    help = "Add or update members from a spreadsheet."
    kind = Import.Kind.MEMBERS

    def handle(self, *args: Any, **options: Any) -> None:
        checked = self.run_import(options)
        members = [
            {"name": row.name, "email": row.email, "rating": row.rating, "team": row.team}
            for row, _member_id in checked.rows
        ]
        verb = "Would add" if options["dry_run"] else "Added"
        line = f"{verb} {checked.summary['new']}; {checked.summary['known']} were members already."
        for problem in checked.summary["left_out"]:
            self.stderr.write(f"Left out. {problem}")
        found = {"members": members, "left_out": checked.summary["left_out"]}
        self.report_all(options, found, [line, *checked.summary["remarks"]])
