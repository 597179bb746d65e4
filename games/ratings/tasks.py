from celery import shared_task

from games.live.sweeps import work_for_a_while
from games.ratings.actions.folding import catch_up


@shared_task
def sweep() -> None:
    work_for_a_while(catch_up)
