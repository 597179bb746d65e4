"""Subjects, and which failures to send a mail are worth another try."""

from email.header import Header
from smtplib import (
    SMTPDataError,
    SMTPNotSupportedError,
    SMTPRecipientsRefused,
    SMTPResponseException,
)
from ssl import SSLCertVerificationError


def as_subject(text: str) -> str:
    """On one line. What looks like an encoded word is itself encoded, to be read as typed."""
    line = " ".join(text.split())
    if "=?" not in line:
        return line
    return Header(line, "utf-8", header_name="Subject").encode(linesep="", maxlinelen=75)


def is_permanent(error: Exception) -> bool:
    """In SMTP, a reply of 500 or more is final."""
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
