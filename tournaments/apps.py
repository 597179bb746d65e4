from django.apps import AppConfig
from django.db.models import Q


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.live.uptime import clock_was_set_back, site_was_down
        from games.play.models.matches import FIXTURES
        from games.play.signals import match_progressed
        from games.transfers.actions.importers import IMPORTERS, Importer
        from games.transfers.models import Import
        from tournaments.actions import past_events
        from tournaments.actions.clock_steps import move_countdowns_back
        from tournaments.actions.control import pause_after_outage
        from tournaments.actions.progress import on_match_progressed
        from tournaments.models import Tournament

        FIXTURES.declare(
            "table",
            joined=("table__round__tournament", "table__report"),
            hidden=Q(table__round__tournament__status=Tournament.IMPORTING),
        )
        IMPORTERS[Import.Kind.STANDINGS] = Importer(
            past_events.check, past_events.store, past_events.take_back
        )
        match_progressed.connect(on_match_progressed)
        # Ahead of the matches' own receivers, by the order of the apps, as the locks require.
        site_was_down.connect(pause_after_outage)
        clock_was_set_back.connect(move_countdowns_back)
