from celery import shared_task
from django.core.mail import send_mail
from django.core.management import call_command


@shared_task(autoretry_for=(OSError,), retry_backoff=5, max_retries=5)
def deliver_mail(address: str, subject: str, body: str) -> None:
    send_mail(subject, body, None, [address])


@shared_task
def clear_expired_sessions() -> None:
    call_command("clearsessions")
