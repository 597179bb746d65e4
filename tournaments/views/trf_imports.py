"""Uploading a TRF, looking it over, and importing it."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.web import me, organiser_required, posted
from games.rules.errors import Refused
from games.sheets.notes import Notes
from games.transfers.actions import jobs
from games.transfers.forms import ChoicesForm
from games.transfers.models import Import
from games.transfers.previews import is_to_import, preview_context
from tournaments.actions import trf_matching
from tournaments.actions.imports import check_can_import, import_trf
from tournaments.files.trf_reader import MAX_BYTES
from tournaments.forms.desk import ImportForm
from tournaments.models import Tournament

PLAYERS_PREVIEWED = 50


@organiser_required
def upload(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return render(request, "tournaments/import.html", {"form": form})
    file, by = form.cleaned_data["file"], me(request)
    job = jobs.upload(Import.Kind.TRF, file.name, file.read(MAX_BYTES + 1), by, timezone.now())
    if form.cleaned_data["as_keizer"]:
        jobs.choose(job.pk, replace(job.chosen, system=Tournament.Format.KEIZER.value), by)
    return redirect(job)


@organiser_required
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    job, now = get_object_or_404(Import, pk=pk, kind=Import.Kind.TRF), timezone.now()
    if job.status != Import.Status.HELD:
        messages.info(request, job.problems[0] if job.problems else _("It is imported already."))
        return redirect("tournaments")
    notes, found, problems = Notes(), None, []
    try:
        found = trf_matching.preview(bytes(job.content), job.chosen, notes, now)
        notes.depends_on("system")
        check_can_import(found.report, "")
    except Refused as refusal:
        found, problems = None, [str(refusal)]
    form = ChoicesForm(posted(request), job.chosen, notes)
    if form.is_valid():
        if is_to_import(request, job, form) and found:
            with jobs.claimed(pk):
                return redirect(import_trf(found.report, "", me(request), now, job.chosen))
        return redirect(job)
    context = preview_context(job, form) | {"problems": problems, "found": found}
    if found:
        players = zip(found.report.players[:PLAYERS_PREVIEWED], found.members, strict=False)
        context |= {
            "players": list(players),
            "format": Tournament.Format(found.report.system).label,
        }
    return render(request, "tournaments/trf_preview.html", context)
