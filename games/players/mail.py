"""Which failures to send a mail are worth another try. In SMTP, a reply of 500 or more is final."""

from smtplib import (
    SMTPDataError,
    SMTPNotSupportedError,
    SMTPRecipientsRefused,
    SMTPResponseException,
)
from ssl import SSLCertVerificationError


def is_permanent(error: Exception) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _reply in error.recipients.values())
    if isinstance(error, SMTPResponseException):
        return error.smtp_code >= 500
    return isinstance(error, SMTPNotSupportedError | ValueError)


def concerns_one_message(error: Exception) -> bool:
    """Otherwise the fault is in the server or in EMAIL_URL, and the next would fail too."""
    # A ValueError is an address that cannot be written, except that a bad certificate is one too.
    return isinstance(error, SMTPRecipientsRefused | SMTPDataError | ValueError) and not isinstance(
        error, SSLCertVerificationError
    )
