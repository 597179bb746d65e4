"""An import's life: be checked, wait to be confirmed, be stored batch by batch, and be undone."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.players.models import Member
from games.players.permissions import require_organiser
from games.rules.errors import Refused
from games.sheets.cells import DateOrder
from games.sheets.choices import Choices
from games.sheets.notes import Notes
from games.sheets.problems import BadSheet, NoHeadings, Question
from games.transfers.actions import checking, member_changes
from games.transfers.actions.importers import IMPORTERS
from games.transfers.actions.people import enrol, new_names
from games.transfers.actions.results import require_not_replaced
from games.transfers.models import ColumnChoice, Import

# A reader that has been silent this long has died, and another takes over.
READING_TIME = timedelta(minutes=5)
KEPT_FOR = timedelta(days=1)
CAN_BE_UNDONE_FOR = timedelta(days=90)
Status = Import.Status
NO_FILE: dict[str, object] = {"content": b"", "choices": {}, "notes": {}}
NO_NAMES: dict[str, object] = NO_FILE | {"summary": {}, "people": []}
UNDER_WAY = (Status.APPLYING, Status.UNDOING)
OPEN_TO_CHOICES = (Status.ASKING, Status.REFUSED, Status.READY)


def upload(kind: str, filename: str, content: bytes, by: Member, now: datetime) -> Import:
    require_organiser(by)
    return Import.objects.create(
        kind=kind,
        status=Status.HELD if kind == Import.Kind.TRF else Status.WAITING,
        filename=filename[:100],
        content=content,
        touched_at=now,
        language=translation.get_language() or "",
    )


def answer(job_id: int, order: DateOrder, by: Member) -> None:
    require_organiser(by)
    for job in Import.objects.filter(pk=job_id, status=Status.ASKING).defer("content"):
        choose(job_id, replace(job.chosen, date_order=order), by)


def choose(job_id: int, choices: Choices, by: Member) -> None:
    """It is then checked again."""
    require_organiser(by)
    found = Import.objects.filter(pk=job_id).exclude(content=b"")
    found.filter(status=Status.HELD).update(choices=choices.dump())
    found.filter(status__in=OPEN_TO_CHOICES).update(choices=choices.dump(), status=Status.WAITING)
    refresh_pages(f"import.{job_id}")


def read_next(now: datetime) -> None:
    abandoned = Q(status=Status.READING, touched_at__lt=now - READING_TIME) & ~Q(filename="")
    due = Q(status=Status.WAITING) | abandoned
    pk = Import.objects.filter(due).values_list("pk", flat=True).first()
    # A file is matched against the club as it will be once those have ended.
    if pk is None or Import.objects.filter(status__in=UNDER_WAY).exists():
        return
    if not Import.objects.filter(due, pk=pk).update(status=Status.READING, touched_at=now):
        return
    job, notes = Import.objects.get(pk=pk), Notes()
    try:
        with _collector_paused(), translation.override(job.language or None):
            checked = checking.check(job.kind, bytes(job.content), None, now, job.chosen, notes)
            stage(job, checked, notes)
    except Refused as refusal:
        problems = refusal.problems if isinstance(refusal, BadSheet) else [str(refusal)]
        status = Status.ASKING if isinstance(refusal, Question | NoHeadings) else Status.REFUSED
        _update(job, status=status, problems=problems, notes=vars(notes), summary={})
    except Exception:
        # Or it would be tried again for ever, with the organiser watching.
        fault = _("The site failed on this file. The cause is in the server’s log.")
        _update(job, status=Status.REFUSED, problems=[fault], **NO_NAMES)
        raise


def stage(job: Import, checked: checking.Checked, notes: Notes | None = None) -> None:
    job.batches.all().delete()
    for rows in checking.batches(checked.rows, checked.at_once):
        job.batches.create(rows=rows)
    _update(
        job,
        status=Status.READY,
        problems=[],
        notes=vars(notes or Notes()),
        summary=checked.summary,
        people=checked.people,
        rows=len(checked.rows),
    )


@transaction.atomic
def confirm(job_id: int, by: Member | None, now: datetime) -> None:
    """Before it nothing has changed, and after it everything will."""
    if by is not None:
        require_organiser(by)
    ready = Import.objects.select_for_update().filter(pk=job_id, status=Status.READY)
    job = ready.defer("content", "people").first()
    if job is None:
        return
    ColumnChoice.objects.bulk_create(
        (ColumnChoice(kind=job.kind, key=k, fields=e) for k, e in job.noted.to_remember.items()),
        update_conflicts=True,
        unique_fields=["kind", "key"],
        update_fields=["fields"],
    )
    _update(job, status=Status.APPLYING, touched_at=now, **NO_FILE)
    _check_previews_again()


@transaction.atomic
def undo(job_id: int, by: Member | None) -> None:
    """It is then taken back batch by batch, as it was stored."""
    if by is not None:
        require_organiser(by)
    job = Import.objects.select_for_update().filter(pk=job_id).defer("content").first()
    if job and job.can_be_undone:
        require_not_replaced(job)
        drop_previews()
        _update(job, status=Status.UNDOING, summary={"kept": 0})


@contextmanager
def claimed(job_id: int) -> Iterator[None]:
    """While a file that was held is imported, so that a second press does not import it again."""
    found = Import.objects.filter(pk=job_id)
    if not found.filter(status=Status.HELD).update(status=Status.CLAIMED):
        raise Refused(_("It is imported already."))
    try:
        yield
    except BaseException:
        found.filter(status=Status.CLAIMED).update(status=Status.HELD)
        raise
    found.update(status=Status.DONE, **NO_NAMES)


def apply_next(now: datetime) -> bool:
    """Store or take back one batch, and say whether there was any import under way."""
    under_way = Import.objects.filter(status__in=UNDER_WAY).order_by("pk")
    if not under_way.exists():
        return False
    with transaction.atomic():
        for job in under_way.select_for_update().defer("summary")[:1]:
            (_store_some if job.status == Status.APPLYING else _take_some_back)(job)
    return True


def _store_some(job: Import) -> None:
    if names := new_names(job.people)[: checking.ROWS_AT_ONCE]:
        ids = enrol(names, job.touched_at, job)
        _update(job, people=[ids.get(each, each) for each in job.people])
    elif batch := job.batches.first():
        added = IMPORTERS[job.kind].store(job, batch.rows)
        batch.delete()
        _update(job, rows_done=F("rows_done") + len(batch.rows), rows_added=F("rows_added") + added)
    else:
        _update(job, status=Status.DONE, **NO_NAMES)


def _take_some_back(job: Import) -> None:
    """Whatever refers to something goes before it: results, then members, then categories."""
    changes = job.member_changes.select_related("member")[: checking.ROWS_AT_ONCE]
    trace = job.traces.last()
    if trace and not (job.kind == Import.Kind.MEMBERS and changes):
        IMPORTERS[job.kind].take_back(trace.stored)
        trace.delete()
    elif changes:
        kept = member_changes.take_back(list(changes))
        _update(job, summary={"kept": job.summary.get("kept", 0) + kept})
    else:
        _update(job, status=Status.UNDONE)


def drop_previews() -> None:
    """Before a member is deleted, because checked rows refer to members by id."""
    if Import.objects.filter(status__in=(Status.READING, *UNDER_WAY)).exists():
        raise Refused(_("An import is under way. Try again when it has finished."))
    _check_previews_again()


def _check_previews_again() -> None:
    """They were matched against a club that is about to change."""
    ready = Import.objects.filter(status=Status.READY)
    for job in ready.exclude(content=b"").only("pk"):
        _update(job, status=Status.WAITING)
    _refuse(ready)


def erase_names() -> None:
    """When a member leaves. A file cannot be searched until it is read, so every one goes."""
    drop_previews()
    _refuse(Import.objects.exclude(status__in=(Status.DONE, Status.UNDONE)))


def _refuse(jobs: QuerySet[Import]) -> None:
    problems = [_("The members changed after this file was checked. Upload it again.")]
    for job in jobs.only("pk"):
        job.batches.all().delete()
        _update(job, status=Status.REFUSED, problems=problems, **NO_NAMES)


def forget_old(now: datetime) -> None:
    """A preview holds names and emails, so it is not kept."""
    old = Import.objects.filter(touched_at__lt=now - KEPT_FOR).exclude(status__in=UNDER_WAY)
    old.exclude(status=Status.DONE, touched_at__gte=now - CAN_BE_UNDONE_FOR).delete()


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
