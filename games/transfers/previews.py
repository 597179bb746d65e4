"""What the previews of a spreadsheet and of a TRF share."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.players.web import me
from games.sheets.notes import Notes, sentences
from games.transfers.actions import jobs
from games.transfers.forms import MOST_OFFERS, ChoicesForm
from games.transfers.models import Import

LINES_SHOWN = 200


def preview_context(job: Import, form: ChoicesForm) -> dict[str, Any]:
    notes = form.notes
    width = len(notes.columns)
    return {
        "job": job,
        "form": form,
        "seen": _stamp(job, notes),
        "notes": notes,
        "first_rows": [[*row, *[""] * width][:width] for row in notes.first_rows],
        "skipped": _some(sentences(notes.skipped)),
        "readings": _some(sentences(notes.readings)),
        "more_offers": max(0, len(notes.offers) - MOST_OFFERS),
    }


def is_to_import(request: HttpRequest, job: Import, form: ChoicesForm) -> bool:
    """Only just as it was previewed. Any new choices are stored, to be checked first."""
    if request.POST.get("seen") != _stamp(job, form.notes):
        messages.error(request, _("The preview had changed meanwhile. Here it is as it stands."))
        return False
    if not form.has_changed():
        return "import" in request.POST
    jobs.choose(job.pk, form.chosen(), me(request))
    if "import" in request.POST:
        messages.info(request, _("Nothing is imported yet. Look it over with your changes first."))
    return False


def _stamp(job: Import, notes: Notes) -> str:
    shown = job.choices, job.summary, notes.columns, notes.offers
    return hashlib.sha256(repr(shown).encode(errors="replace")).hexdigest()[:16]


def _some(lines: list[str]) -> list[str]:
    more = len(lines) - LINES_SHOWN
    return lines if more <= 0 else [*lines[:LINES_SHOWN], _("And %(more)d more.") % {"more": more}]
