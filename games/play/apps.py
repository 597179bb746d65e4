from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "games.play"

    def ready(self) -> None:
        from games.live.uptime import site_was_down
        from games.play.actions.downtime import give_back

        site_was_down.connect(give_back)
