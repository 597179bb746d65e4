from argparse import ArgumentParser
from typing import Any

from django.utils import timezone

from games.players.commands import ReportCommand
from games.rules.errors import Refused, quoted
from tournaments.actions.series import save_series
from tournaments.forms.desk import cleaned
from tournaments.forms.series import SeriesForm
from tournaments.management.common import tournament_called
from tournaments.models import Series, Tournament


class Command(ReportCommand):
    help = "Make a series that adds up some tournaments."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("name")
        parser.add_argument("--slug", required=True, help="the last part of its address")
        parser.add_argument("--events", required=True, help="their slugs, with commas between")
        parser.add_argument("--best", type=int, default=0, help="how many count for each player")

    def handle(self, *args: Any, **options: Any) -> None:
        slugs = options["events"].replace(",", " ").split()
        if not slugs:
            raise Refused("--events needs the slug of at least one tournament.")
        if twice := next((each for each in slugs if slugs.count(each) > 1), None):
            raise Refused(f"--events names {quoted(twice)} twice.")
        events = [tournament_called(each) for each in slugs]
        if off := next((e for e in events if e.status == Tournament.Status.CANCELLED), None):
            raise Refused(f"{quoted(off.slug)} was cancelled, and so has no placings.")
        sent = {"name": options["name"], "best": options["best"]}
        cleaned(form := SeriesForm(sent, Series(slug=options["slug"])))
        series = save_series(form.series, dict.fromkeys(events, 1), None, timezone.now())
        unfinished = [each.slug for each in events if not each.is_over]
        lines = [f"Made {series.slug}, of {len(events)} events."]
        lines += [f"{each} counts once it has finished." for each in unfinished]
        self.report(
            options, {"slug": series.slug, "events": slugs, "unfinished": unfinished}, lines
        )
