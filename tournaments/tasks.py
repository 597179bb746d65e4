from celery import shared_task

from tournaments.actions import rounds


@shared_task
def sweep() -> None:
    rounds.sweep()
