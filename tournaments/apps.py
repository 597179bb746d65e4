from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.play.signals import match_progressed
        from tournaments.actions.progress import on_match_progressed

        match_progressed.connect(on_match_progressed)
