from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from games.players.commands import read_file
from games.rules.errors import Refused
from games.transfers.management.common import FileCommand
from tournaments.actions.imports import check_can_import, import_trf
from tournaments.actions.trf_matching import preview
from tournaments.files.trf_reader import MAX_BYTES
from tournaments.pairing.situation import System


class Command(FileCommand):
    help = "Make an unrated two-player tournament from a FIDE TRF file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        self.add_date_arguments(parser)
        parser.add_argument("--slug", help="the last part of its address")
        parser.add_argument(
            "--format",
            type=System,
            choices=[System.KEIZER],
            help="go on with its rounds as this",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        now, slug = timezone.now(), options["slug"]
        if slug is None and not options["dry_run"]:
            raise Refused("Give the last part of its address with --slug.")
        with self.reading(options | {"system": options["format"]}) as choices:
            found = preview(read_file(options["file"], MAX_BYTES), choices, self.notes, now)
        report = found.report
        made = {
            "slug": slug,
            "players": len(report.players),
            "rounds": report.rounds,
            "date": report.started and str(report.started),
            "new_members": found.new_members,
            "warnings": found.warnings,
        }
        if options["dry_run"]:
            check_can_import(report, slug or "")
        else:
            made["slug"] = import_trf(report, slug, None, now, choices).slug
        line = (
            f"{'Would import' if options['dry_run'] else 'Imported'} {made['slug'] or 'it'}: "
            f"{len(report.players)} players, {report.rounds} rounds, "
            f"{len(found.new_members)} new members."
        )
        self.report_all(options, made, [line, *found.warnings])
