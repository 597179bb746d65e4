from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db.models import Q
from django.http import HttpRequest

from games.players.models import Member
from games.players.names import fold


def logins_matching(name_or_email: str) -> list[Member]:
    typed = name_or_email.strip()
    if not typed:
        return []
    with_login = Member.objects.filter(login__isnull=False)
    return list(with_login.filter(Q(login=fold(typed)) | Q(email__iexact=typed)))


class NameOrEmailBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Member | None:
        candidates = logins_matching(username or "")
        if not candidates:
            # Take as long as a real check, so that timing doesn't tell which emails are known.
            Member().set_password(password)
        return next(
            (member for member in candidates if member.check_password(password or "")), None
        )
