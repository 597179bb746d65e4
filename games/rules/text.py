"""Files as people's editors save them."""

import json

from charset_normalizer import from_bytes

from games.rules.errors import Malformed
from games.rules.words import gettext as _

WESTERN = "cp1252"


def decode(content: bytes) -> str:
    try:
        # It tells UTF-8, -16 and -32 apart, with or without a byte order mark.
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        guesses = from_bytes(content)
    # A few accented names are too little to go on, so the commonest code page wins if it fits.
    western = (each for each in guesses if WESTERN in each.could_be_from_charset)
    guess = next(western, guesses.best())
    if guess is None:
        raise Malformed(_("The file is not text."))
    return str(guess)
