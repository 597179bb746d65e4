from celery import shared_task

from games.live.publish import relay_announcements


@shared_task
def relay() -> None:
    relay_announcements()
