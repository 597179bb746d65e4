"""What makes the site the club's own: its crest, colour and words, and its pages."""

from collections.abc import Mapping
from itertools import count

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.live.publish import refresh_pages
from games.players.models import Club, ClubPage, Member, Picture
from games.players.permissions import require_organiser
from games.rules.errors import Refused

MOST_PAGES = 50


@transaction.atomic
def change_club(changes: Mapping[str, object], by: Member) -> None:
    """Only the fields that are named, so that no other setting is put back as it was."""
    require_organiser(by)
    _lock()
    if isinstance(crest := changes.get("crest"), Picture):
        crest.save()
    Club.objects.update(**changes)
    _forget_unused_pictures()
    refresh_pages("members", "names")


@transaction.atomic
def hide_tip(key: str, by: Member) -> None:
    change_club({"hidden_tips": sorted({*_lock().hidden_tips, key})}, by)


@transaction.atomic
def save_page(page: ClubPage, by: Member) -> None:
    """Its `revision` is the one that the organiser saw. Its address never changes."""
    require_organiser(by)
    _lock()
    others = ClubPage.objects.exclude(pk=page.pk)
    if page.pk and not ClubPage.objects.filter(pk=page.pk, revision=page.revision).exists():
        raise Refused(_("Not saved: someone has changed or deleted this page since you opened it."))
    if others.filter(title=page.title).exists():
        raise Refused(_("There is already a page called %(title)s.") % {"title": page.title})
    if others.count() >= MOST_PAGES:
        raise Refused(_("A club can have at most %(most)d pages.") % {"most": MOST_PAGES})
    if not page.slug:
        stem, taken = slugify(page.title)[:60] or "page", set(others.values_list("slug", flat=True))
        tries = (stem if attempt == 1 else f"{stem}-{attempt}" for attempt in count(1))
        page.slug = next(each for each in tries if each not in taken)
    if page.picture:
        page.picture.save()
    page.revision += 1
    page.save()
    _forget_unused_pictures()


@transaction.atomic
def delete_page(page: ClubPage, by: Member) -> None:
    require_organiser(by)
    _lock()
    page.delete()
    _forget_unused_pictures()


def _lock() -> Club:
    return Club.objects.select_for_update().get()


def _forget_unused_pictures() -> None:
    on_pages = ClubPage.objects.exclude(picture=None).values("picture")
    crest = Club.objects.exclude(crest=None).values("crest")
    Picture.objects.exclude(pk__in=on_pages).exclude(pk__in=crest).delete()
