"""Signed links that let their reader do one thing without signing in."""

from django.core import signing
from django.urls import reverse

_ANSWERS, _UNSUBSCRIBES = f"{__name__}.answer", f"{__name__}.unsubscribe"


def answer_path(member_id: int, offer_id: int) -> str:
    return reverse("answer", args=[_sign(_ANSWERS, member_id, offer_id)])


def read_answer_token(token: str) -> tuple[int, int] | None:
    """The member's id, and the offer's."""
    parts = _read(_ANSWERS, token)
    return (int(parts[0]), int(parts[1])) if parts else None


def unsubscribe_path(member_id: int, topic: str, is_guardian: bool) -> str:
    return reverse("unsubscribe", args=[_sign(_UNSUBSCRIBES, member_id, topic, int(is_guardian))])


def read_unsubscribe_token(token: str) -> tuple[int, str, bool] | None:
    parts = _read(_UNSUBSCRIBES, token)
    return (int(parts[0]), parts[1], parts[2] == "1") if parts else None


def _sign(salt: str, *parts: object) -> str:
    return signing.Signer(salt=salt, sep=".").sign(".".join(map(str, parts)))


def _read(salt: str, token: str) -> list[str] | None:
    try:
        return signing.Signer(salt=salt, sep=".").unsign(token).split(".")
    except signing.BadSignature:
        return None
