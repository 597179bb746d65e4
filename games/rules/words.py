"""Lets the plain packages mark their messages for translation, without knowing of Django."""

from collections.abc import Callable

_translator: Callable[[str], str] = str


def translate_with(translator: Callable[[str], str]) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator(message)


def gettext_noop(message: str) -> str:
    """For text that is stored or sent in English, and translated where it is shown."""
    return message
