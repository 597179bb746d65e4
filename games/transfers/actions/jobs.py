"""An import's life: have all of it checked, wait to be confirmed, then store it batch by batch."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from games.sheets.cells import AmbiguousDates, DateOrder
from games.sheets.grids import BadSheet
from games.sheets.members import RegisterRow
from games.transfers.actions import checking
from games.transfers.actions.members import store_members
from games.transfers.actions.results import enrol, store_results
from games.transfers.models import Import

# A reader that has been silent this long has died, and another takes over.
READING_TIME = timedelta(minutes=5)
KEPT_FOR = timedelta(days=1)
Status = Import.Status
NO_NAMES: dict[str, object] = {"content": b"", "summary": {}, "people": []}


def upload(kind: str, filename: str, content: bytes, by: Member, now: datetime) -> Import:
    require_organiser(by)
    return Import.objects.create(
        kind=kind,
        filename=filename[:100],
        content=content,
        touched_at=now,
        language=translation.get_language() or "",
    )


def answer(job_id: int, order: DateOrder, by: Member) -> None:
    require_organiser(by)
    Import.objects.filter(pk=job_id, status=Status.ASKING).update(
        date_order=order, status=Status.WAITING
    )


def read_next(now: datetime) -> None:
    abandoned = Q(status=Status.READING, touched_at__lt=now - READING_TIME) & ~Q(filename="")
    due = Q(status=Status.WAITING) | abandoned
    pk = Import.objects.filter(due).values_list("pk", flat=True).first()
    if pk is None or not Import.objects.filter(due, pk=pk).update(
        status=Status.READING, touched_at=now
    ):
        return
    job = Import.objects.get(pk=pk)
    try:
        order = DateOrder(job.date_order) if job.date_order else None
        with _collector_paused(), translation.override(job.language or None):
            stage(job, checking.check(job.kind, bytes(job.content), order, now))
    except AmbiguousDates as question:
        _update(job, status=Status.ASKING, problems=[str(question)])
    except Refused as refusal:
        problems = refusal.problems if isinstance(refusal, BadSheet) else [str(refusal)]
        _update(job, status=Status.REFUSED, problems=problems, content=b"")
    except Exception:
        # Or it would be tried again for ever, with the organiser watching.
        fault = _("The site failed on this file. The cause is in the server’s log.")
        _update(job, status=Status.REFUSED, problems=[fault], content=b"")
        raise


def stage(job: Import, checked: checking.Checked) -> None:
    job.batches.all().delete()
    for rows in checking.batches(checked.rows):
        job.batches.create(rows=rows)
    _update(
        job,
        status=Status.READY,
        content=b"",
        summary=checked.summary,
        people=checked.people,
        rows=len(checked.rows),
    )


@transaction.atomic
def confirm(job_id: int, by: Member | None, now: datetime) -> None:
    """The point of no return: before it nothing has changed, and after it everything will."""
    if by is not None:
        require_organiser(by)
    job = Import.objects.select_for_update().filter(pk=job_id, status=Status.READY).first()
    if job is None:
        return
    # Other previews were matched against a club that is about to change.
    outdated = [_("Another file was imported after this one was checked. Upload it again.")]
    others = Import.objects.filter(kind=Import.Kind.MEMBERS, status=Status.READY).exclude(pk=job_id)
    _refuse(others, outdated)
    _update(job, status=Status.APPLYING, touched_at=now)


def apply_next(now: datetime) -> bool:
    """Store one batch, and say whether there was any import under way."""
    under_way = Import.objects.filter(status=Status.APPLYING).order_by("pk")
    if not under_way.exists():
        return False
    with transaction.atomic():
        for job in under_way.select_for_update().defer("summary")[:1]:
            if names := [each for each in job.people if isinstance(each, str)][
                : checking.ROWS_AT_ONCE
            ]:
                ids = enrol(names, now)
                _update(job, people=[ids.get(each, each) for each in job.people])
                break
            batch = job.batches.first()
            if batch is None:
                _update(job, status=Status.DONE, **NO_NAMES)
                break
            if job.kind == Import.Kind.MEMBERS:
                added = store_members([(RegisterRow(*row), pk) for row, pk in batch.rows], now)
            else:
                added = store_results(batch.rows, job.people)
            batch.delete()
            _update(
                job, rows_done=F("rows_done") + len(batch.rows), rows_added=F("rows_added") + added
            )
    return True


def drop_previews() -> None:
    """Before a member is deleted, because checked rows refer to members by id."""
    if Import.objects.filter(status__in=(Status.READING, Status.APPLYING)).exists():
        raise Refused(_("An import is under way. Try again when it has finished."))
    outdated = [_("The members changed after this file was checked. Upload it again.")]
    _refuse(Import.objects.filter(status=Status.READY), outdated)


def erase_names() -> None:
    """When a member leaves. A file cannot be searched until it is read, so every one goes."""
    drop_previews()
    outdated = [_("The members changed after this file was checked. Upload it again.")]
    _refuse(Import.objects.exclude(status=Status.DONE), outdated)
    Import.objects.update(**NO_NAMES)


def _refuse(jobs: QuerySet[Import], problems: list[str]) -> None:
    for job in jobs.only("pk"):
        job.batches.all().delete()
        _update(job, status=Status.REFUSED, problems=problems, **NO_NAMES)


def forget_old(now: datetime) -> None:
    """A preview holds names and emails, so it is not kept."""
    Import.objects.filter(touched_at__lt=now - KEPT_FOR).exclude(status=Status.APPLYING).delete()


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Each of its passes over a large file's rows would stop every live game for half a second."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _update(job: Import, **values: object) -> None:
    Import.objects.filter(pk=job.pk).update(**values)
    refresh_pages(f"import.{job.pk}")
