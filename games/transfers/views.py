from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.players.web import button, download_csv, me, organiser_required, posted
from games.ratings.models import Ladder
from games.sheets.cells import DateOrder
from games.transfers import queries
from games.transfers.actions import jobs
from games.transfers.forms import SHEET_KINDS, ChoicesForm, UploadForm
from games.transfers.models import Import
from games.transfers.previews import is_to_import, preview_context

PROBLEMS_SHOWN = 1000
IMPORTS_LISTED = 30


@organiser_required
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        kind = form.cleaned_data["kind"]
        return redirect(jobs.upload(kind, *form.named_content, me(request), timezone.now()))
    context = {"form": form, "earlier": queries.undoable_imports()[:IMPORTS_LISTED]}
    return render(request, "transfers/upload.html", context)


@organiser_required
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    sheets = Import.objects.exclude(kind=Import.Kind.TRF)
    job = get_object_or_404(sheets.defer("content", "people"), pk=pk)
    form = ChoicesForm(posted(request), job.chosen, job.noted, job.summary.get("replaces", False))
    if form.is_bound and (job.status not in jobs.OPEN_TO_CHOICES or form.is_valid()):
        if job.status in jobs.OPEN_TO_CHOICES and is_to_import(request, job, form):
            jobs.confirm(pk, me(request), timezone.now())
        return redirect(job)
    context = preview_context(job, form) | {
        "problems": job.problems[:PROBLEMS_SHOWN],
        "kind": SHEET_KINDS[job.kind],
        "is_folding": Ladder.objects.filter(stale_at__isnull=False).exists(),
    }
    return render(request, "transfers/import.html", context)


@button
@organiser_required
def undo(request: HttpRequest, pk: int) -> HttpResponse:
    jobs.undo(pk, me(request))
    return redirect("import", pk)


@require_POST
@organiser_required
def answer(request: HttpRequest, pk: int, order: DateOrder) -> HttpResponse:
    jobs.answer(pk, order, me(request))
    return redirect("import", pk)


@require_POST
@organiser_required
def confirm(request: HttpRequest, pk: int) -> HttpResponse:
    jobs.confirm(pk, me(request), timezone.now())
    return redirect("import", pk)


@organiser_required
def export_members(request: HttpRequest) -> HttpResponse:
    return download_csv(queries.members_csv(), "members.csv")


@organiser_required
def export_results(request: HttpRequest) -> HttpResponse:
    return download_csv(queries.results_csv(), "results.csv")
