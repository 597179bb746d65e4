from celery import shared_task
from django.utils import timezone

from games.live.sweeps import work_for_a_while
from games.transfers.actions import jobs


@shared_task
def sweep() -> None:
    jobs.read_next(timezone.now())
    work_for_a_while(lambda: jobs.apply_next(timezone.now()))


@shared_task
def forget_old() -> None:
    jobs.forget_old(timezone.now())
