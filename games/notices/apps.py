from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class NoticesConfig(AppConfig):
    name = "games.notices"

    def ready(self) -> None:
        from games.notices.actions import subscriptions
        from games.notices.actions.membership import on_membership_changed
        from games.players.signals import membership_changed, password_changed

        membership_changed.connect(on_membership_changed)
        user_logged_out.connect(subscriptions.unsubscribe)
        password_changed.connect(subscriptions.unsubscribe_others)
