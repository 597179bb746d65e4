from celery import shared_task
from django.utils import timezone

from tournaments.actions import imports, rounds


@shared_task
def sweep() -> None:
    rounds.sweep()


@shared_task
def discard_abandoned_imports() -> None:
    imports.discard_abandoned(timezone.now())
