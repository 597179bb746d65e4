from celery import shared_task

from games.chat.actions import unread


@shared_task
def tell_unread() -> None:
    unread.sweep()
