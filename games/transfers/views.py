from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.players.web import download_csv, me, organiser_required, posted
from games.ratings.models import Ladder
from games.sheets.cells import DateOrder
from games.transfers import queries
from games.transfers.actions import jobs
from games.transfers.forms import UploadForm
from games.transfers.models import Import

PROBLEMS_SHOWN = 1000


@organiser_required
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        kind, file = form.cleaned_data["kind"], form.cleaned_data["file"]
        return redirect(jobs.upload(kind, file.name, file.read(), me(request), timezone.now()))
    return render(request, "transfers/upload.html", {"form": form})


@organiser_required
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Import.objects.defer("content", "people"), pk=pk)
    context = {
        "job": job,
        "problems": job.problems[:PROBLEMS_SHOWN],
        "is_folding": Ladder.objects.filter(stale_at__isnull=False).exists(),
    }
    return render(request, "transfers/import.html", context)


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
