import logging

from celery import shared_task
from django.core.mail import send_mail
from django.core.management import call_command

from games.players.mail import is_permanent

logger = logging.getLogger(__name__)


@shared_task(autoretry_for=(OSError,), retry_backoff=5, max_retries=5)
def deliver_mail(address: str, subject: str, body: str) -> None:
    try:
        send_mail(subject, body, None, [address])
    except (OSError, ValueError) as error:
        if not is_permanent(error):
            raise
        logger.warning("A mail was refused, and will not be tried again: %r", error)


@shared_task
def clear_expired_sessions() -> None:
    call_command("clearsessions")
