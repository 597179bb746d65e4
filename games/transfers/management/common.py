import sys
from argparse import ArgumentParser
from pathlib import Path
from time import sleep
from typing import Any

from django.utils import timezone

from games.players.commands import ReportCommand, read_file
from games.ratings.actions.folding import catch_up
from games.sheets.cells import DateOrder
from games.sheets.grids import MAX_BYTES
from games.transfers.actions import checking, jobs
from games.transfers.models import Import

# Between transactions, so that a site on the same SQLite file gets its turn.
BREATHER_SECONDS = 0.03


class ImportCommand(ReportCommand):
    kind: str

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path, help="CSV or XLSX")
        parser.add_argument("--dry-run", action="store_true", help="check it, and change nothing")

    def run_import(
        self, options: dict[str, Any], order: DateOrder | None = None
    ) -> checking.Checked:
        now = timezone.now()
        checked = checking.check(self.kind, read_file(options["file"], MAX_BYTES), order, now)
        if options["dry_run"]:
            return checked
        job = Import.objects.create(kind=self.kind, status=Import.Status.READING, touched_at=now)
        jobs.stage(job, checked)
        jobs.confirm(job.pk, None, now)
        while jobs.apply_next(now) or catch_up():
            if sys.stderr.isatty():
                job.refresh_from_db(fields=["rows", "rows_done"])
                self.stderr.write(f"{job.rows_done:,} of {job.rows:,} rows stored", ending="\r")
            sleep(BREATHER_SECONDS)
        job.delete()
        return checked
