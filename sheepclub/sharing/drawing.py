"""A card as a picture of a podium. The names go beside it as text, which any script can be."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont, ImageOps

from games.players.colours import palette
from games.players.models import Picture
from games.players.names import initials, plain
from games.players.pictures import PAPER, encoded
from sheepclub.sharing.cards import Line

WIDTH, HEIGHT = 1200, 630
PANEL, CREST, STEP, DISC = 400, 280, 180, 62
INK = "#2a2822"
# By rank: its colour, and how high it stands.
STEPS = {1: ("#f2c14e", 360), 2: ("#cfd2d4", 280), 3: ("#dba779", 210)}
LOWER = ("#ddd4be", 150)


@lru_cache(maxsize=32)
def draw(lines: Sequence[Line], accent: str, crest_id: str | None) -> bytes:
    shades, image = palette(accent).light, Image.new("RGBA", (WIDTH, HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, PANEL, HEIGHT), shades.bar)
    left, top = (PANEL - CREST) // 2, (HEIGHT - CREST) // 2
    pen.rounded_rectangle((left - 20, top - 20, left + CREST + 20, top + CREST + 20), 36, PAPER)
    crest = ImageOps.contain(_crest(crest_id), (CREST, CREST))
    image.alpha_composite(crest, ((PANEL - crest.width) // 2, (HEIGHT - crest.height) // 2))
    is_podium = len(lines) > 2 and lines[0].rank < lines[1].rank
    placed = [lines[1], lines[0], *lines[2:]] if is_podium else lines
    for at, line in enumerate(placed):
        middle = (PANEL + WIDTH) / 2 + (at - (len(placed) - 1) / 2) * (STEP + 10)
        colour, height = STEPS.get(line.rank, LOWER)
        floor = HEIGHT - height
        pen.rounded_rectangle(
            (middle - STEP / 2, floor, middle + STEP / 2, HEIGHT + 20), 18, colour
        )
        _write(pen, f"#{line.rank}", (middle, floor + 55), 68, INK)
        figure = line.figure.replace("½", ".5" if line.figure[1:] else "0.5")
        _write(pen, figure, (middle, floor + 118), 40, INK)
        pen.circle((middle, floor - DISC - 18), DISC, shades.bar)
        # The built-in font has only those letters.
        letters = initials(plain(line.name).encode("ascii", "ignore").decode())
        _write(pen, letters, (middle, floor - DISC - 18), 56, PAPER)
    return encoded(image.convert("RGB"), "PNG")


def _write(
    pen: ImageDraw.ImageDraw, text: str, at: tuple[float, float], size: int, ink: str
) -> None:
    pen.text(at, text, ink, ImageFont.load_default(size), "mm", stroke_width=1, stroke_fill=ink)


def _crest(digest: str | None) -> Image.Image:
    own = Picture.objects.filter(pk=digest).first()
    source = BytesIO(own.content) if own else str(finders.find("art/icon-512.png"))
    with Image.open(source) as image:
        return image.convert("RGBA")
