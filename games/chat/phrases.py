"""What can be said with one tap. Each is stored as its key, and read in the reader's language."""

from django.utils.translation import gettext_lazy as _

PHRASES = {
    "hello": _("Hello!"),
    "good-luck": _("Good luck!"),
    "well-played": _("Well played!"),
    "thanks": _("Thank you!"),
    "late": _("I’m running a few minutes late."),
    "ready": _("I’m ready."),
    "when": _("Which times suit you?"),
    "sorry": _("Sorry!"),
}
