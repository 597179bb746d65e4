"""The demo club's crest, welcome and pages."""

from PIL import Image, ImageDraw

from games.players.actions.identity import change_club, save_page
from games.players.models import ClubPage, Member
from games.players.pictures import encoded, read_crest

WELCOME = """We are an invented club, here to show what the site can do.
**Everyone is welcome**, and someone will always teach you a game."""
PAGES = {
    "Your first evening": """Come at any time: whoever is free is paired.

## What to bring
- A phone, to see your table and report your result
- Nothing else: the club has the boards

## What it costs
| | A night | A year |
|---|---|---|
| Adults | £2 | £30 |
| Juniors | Free | Free |""",
}


def make_it_their_own(organiser: Member) -> None:
    particulars = {"meets": "Every week, in the barn", "contact": "fold@example.org"}
    look = {"accent": "#27624f", "crest": read_crest(_shield())}
    change_club({"welcome": WELCOME, **look, **particulars}, organiser)
    for title, text in PAGES.items():
        save_page(ClubPage(title=title, text=text), organiser)


def _shield() -> bytes:
    """The sun over two hills."""
    size = (900, 1024)
    scene, shape = Image.new("RGBA", size, "#27624f"), Image.new("L", size)
    paint = ImageDraw.Draw(scene)
    paint.ellipse((280, 140, 620, 480), "#f2c14e")
    paint.ellipse((250, 430, 1300, 1300), "#5f9e6e")
    paint.ellipse((-450, 500, 750, 1500), "#a9d0a0")
    lower_corners = (False, False, True, True)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, *size), 440, 255, corners=lower_corners)
    scene.putalpha(shape)
    return encoded(scene, "PNG")
