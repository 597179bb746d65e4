from argparse import ArgumentParser
from typing import Any

from games.players.commands import ReportCommand
from games.rules.errors import Refused
from games.transfers.actions import jobs
from games.transfers.management.common import carry_on
from games.transfers.queries import undoable_imports


class Command(ReportCommand):
    help = "Take back a whole spreadsheet import. With no number, list those that can be."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("number", type=int, nargs="?")

    def handle(self, *args: Any, **options: Any) -> None:
        imports, number = {each.pk: each for each in undoable_imports()}, options["number"]
        if number is None:
            listed = [
                {"number": pk, "kind": e.kind, "file": e.filename, "at": e.touched_at.isoformat()}
                for pk, e in imports.items()
            ]
            lines = ["{number}  {at:.10}  {kind}  {file}".format(**each) for each in listed]
            return self.report(options, listed, lines or ["There is no import to undo."])
        if number not in imports:
            raise Refused(f"There is no import {number} to undo. `undo_import` lists them.")
        jobs.undo(number, None)
        carry_on(job := imports[number], self.stderr)
        job.refresh_from_db()
        kept = job.summary["kept"]
        line = f"Undone. {kept} of its new members stay, since they have been used or changed."
        return self.report(options, {"members_kept": kept}, [line if kept else "Undone."])
