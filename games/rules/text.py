"""Files as people's editors save them."""

import chardet

from games.rules.errors import Malformed, quoted
from games.rules.words import gettext as _

WESTERN = "cp1252"
UNICODE = ("utf-8", "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be")))
# A few names are too little to tell code pages apart: given more, it reads Hélène as Hélčne.
CANDIDATES = ("ascii", *UNICODE, WESTERN)


def encoding_of(content: bytes) -> str:
    found = chardet.detect(
        content, max_bytes=len(content) or 1, include_encodings=CANDIDATES, compat_names=False
    )
    if not found["encoding"]:
        raise Malformed(_("The file is not text."))
    return found["encoding"]


def decode(content: bytes, encoding: str = "") -> str:
    encoding = encoding or encoding_of(content)
    try:
        return content.decode(encoding)
    except LookupError:
        raise Malformed(_("There is no encoding called {0}.").format(quoted(encoding))) from None
    except UnicodeError:
        text = _("The file cannot be read as {0}. Choose its encoding, or save it as UTF-8.")
        raise Malformed(text.format(quoted(encoding))) from None
