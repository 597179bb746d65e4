"""Dresses a mail in the club's crest and colour, if it has chosen any."""

from email.mime.image import MIMEImage
from functools import lru_cache

from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from games.players.colours import palette
from games.players.models import Club, Picture
from games.players.pictures import as_icon

CREST_PIXELS = 96


def add_letterhead(mail: EmailMultiAlternatives, club: Club) -> None:
    if not (club.accent or club.crest_id):
        return
    # Within the mail, since a hall's address may not be reachable from where it is read.
    crest = club.crest_id and _small_crest(club.crest_id)
    context = {
        "club": club,
        # A rendered text is marked as safe, which it is not in HTML. This copy is not.
        "body": f"{mail.body}\n",
        "shades": palette(club.accent).light,
        "crest": crest,
    }
    mail.attach_alternative(render_to_string("notices/mail.html", context), "text/html")
    if crest:
        part = MIMEImage(crest, "png")
        part["Content-ID"], part["Content-Disposition"] = "<crest@sheepclub>", "inline"
        mail.attach(part)


@lru_cache(maxsize=1)
def _small_crest(digest: str) -> bytes | None:
    found = Picture.objects.filter(pk=digest).first()
    return as_icon(bytes(found.content), CREST_PIXELS, 0.9) if found else None
