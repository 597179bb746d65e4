from celery import shared_task

from games.study import actions


@shared_task
def review() -> None:
    actions.sweep()
