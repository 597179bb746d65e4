from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from games.players.commands import ReportCommand, read_file
from tournaments.actions.imports import import_trf
from tournaments.files.trf_reader import MAX_BYTES, read_trf
from tournaments.pairing.situation import System


class Command(ReportCommand):
    help = "Make an unrated two-player tournament from a FIDE TRF file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--slug", required=True, help="the last part of its address")
        parser.add_argument(
            "--format", type=System, choices=[System.KEIZER], help="go on with its rounds as this"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        report = read_trf(read_file(options["file"], MAX_BYTES), options["format"])
        tournament = import_trf(report, options["slug"], None, timezone.now())
        made = {"slug": tournament.slug, "players": len(report.players), "rounds": report.rounds}
        line = "Imported {slug}: {players} players, {rounds} rounds.".format(**made)
        self.report(options, made | {"warnings": list(report.remarks)}, [line, *report.remarks])
