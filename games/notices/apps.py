from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        from games.notices.actions.membership import on_membership_changed
        from games.players.signals import membership_changed

        membership_changed.connect(on_membership_changed)
