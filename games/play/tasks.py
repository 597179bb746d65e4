from celery import shared_task

from games.play.actions import deadlines


@shared_task
def sweep() -> None:
    deadlines.sweep()
