from celery import shared_task
from django.utils import timezone

from games.play.actions import bot_turns, deadlines, practice


@shared_task
def sweep() -> None:
    deadlines.sweep()


@shared_task
def move_bots() -> None:
    bot_turns.sweep()


@shared_task
def clear_away() -> None:
    practice.clear_away(timezone.now())
