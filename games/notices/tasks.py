from celery import shared_task
from django.utils import timezone

from games.notices.actions import mailing, telling


@shared_task
def send_mail() -> None:
    mailing.sweep()


@shared_task
def forget_old() -> None:
    telling.forget_old(timezone.now())
