from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "games.play"

    def ready(self) -> None:
        from games.live.uptime import clock_was_set_back, site_was_down
        from games.play.actions.clock_steps import move_countdowns_back
        from games.play.actions.downtime import give_back
        from games.ratings.models import ORIGINS

        ORIGINS.declare("match")
        site_was_down.connect(give_back)
        clock_was_set_back.connect(move_countdowns_back)
