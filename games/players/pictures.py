"""Checks an uploaded picture and draws it afresh, so that nothing of the file itself is served."""

import hashlib
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from games.players.models import Picture
from games.rules.errors import Refused

MAX_BYTES = 10_000_000
MAX_PIXELS = 30_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
CREST_SIZE, PHOTO_SIZE = 512, 1400
# A phone may cut an icon to a circle, and this much of a square stays inside it.
SAFE_SHARE = 0.66
PAPER = "#fffdf8"


def read_crest(content: bytes) -> Picture:
    return _stored(_opened(content, CREST_SIZE), "PNG")


def read_photo(content: bytes) -> Picture:
    return _stored(_opened(content, PHOTO_SIZE), "WEBP")


def as_icon(crest: bytes, size: int, share: float = SAFE_SHARE) -> bytes:
    icon, inner = Image.new("RGBA", (size, size), PAPER), round(size * share)
    mark = ImageOps.contain(Image.open(BytesIO(crest)).convert("RGBA"), (inner, inner))
    icon.alpha_composite(mark, ((size - mark.width) // 2, (size - mark.height) // 2))
    return encoded(icon.convert("RGB"), "PNG")


def encoded(image: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    image.save(file, kind)
    return file.getvalue()


def _opened(content: bytes, longest_side: int) -> Image.Image:
    if len(content) > MAX_BYTES:
        raise Refused(_("A picture can be at most %(most)d MB.") % {"most": MAX_BYTES // 10**6})
    too_large = _("A picture can have at most %(most)d megapixels.") % {"most": MAX_PIXELS // 10**6}
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Refused(too_large)
            image.draft(None, (longest_side, longest_side))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refused(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise Refused(
            _("That is not a PNG, JPEG, WebP or GIF picture, or it is damaged.")
        ) from None
    upright.thumbnail((longest_side, longest_side))
    if max(upright.size) > 20 * min(upright.size):
        raise Refused(_("That picture is too narrow to be shown."))
    # Such as where a photograph was taken.
    upright.info = {}
    return upright


def _stored(image: Image.Image, kind: str) -> Picture:
    content = encoded(image, kind)
    return Picture(hashlib.sha256(content).hexdigest()[:32], content, Image.MIME[kind])
