from celery import shared_task
from django.utils import timezone

from games.notices.actions import broadcasts, mailing, news, pushing, telling


@shared_task
def send_mail() -> None:
    mailing.sweep()


@shared_task
def send_pushes() -> None:
    pushing.sweep()


@shared_task
def broadcast() -> None:
    news.sweep()
    broadcasts.sweep()


@shared_task
def forget_old() -> None:
    telling.forget_old(timezone.now())
