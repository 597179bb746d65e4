from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.live.uptime import site_was_down
        from games.play.signals import match_progressed
        from tournaments.actions.control import pause_after_outage
        from tournaments.actions.progress import on_match_progressed

        match_progressed.connect(on_match_progressed)
        # Ahead of the matches' own receiver, by the order of the apps, as the locks require.
        site_was_down.connect(pause_after_outage)
