"""Names and titles as people type them."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Scripts such as Persian, and emoji, need these two invisible characters.
JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    visible = "".join(character for character in name if character not in JOINERS)
    # Phones and word processors curl an apostrophe as it is typed.
    return unicodedata.normalize("NFKC", tidy(visible)).casefold().replace("’", "'")


def plain(name: str) -> str:
    """Without case or accents, for sorting and searching alike on every database."""
    letters = unicodedata.normalize("NFKD", fold(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def validate_visible(text: str) -> None:
    """Refuse characters that could hide in a name, or turn the text after it back to front."""
    for character in text:
        if unicodedata.category(character) in ("Cc", "Cf", "Cs") and character not in JOINERS:
            raise ValidationError(
                _("Remove the invisible character U+%(code)04X.") % {"code": ord(character)}
            )
    if not any(character.isalnum() for character in text):
        raise ValidationError(_("Use at least one letter or digit."))


def given_and_family(name: str) -> tuple[str, str]:
    """One word of each, in the orders that lists of players use.

    >>> [given_and_family(each) for each in ("Ada King Lovelace", "Lovelace,Ada", "LOVELACE Ada")]
    [('Ada', 'Lovelace'), ('Ada', 'Lovelace'), ('Ada', 'LOVELACE')]
    >>> given_and_family("Ada"), given_and_family("王小明")
    (('Ada', ''), ('小明', '王'))
    >>> given_and_family("AJ Lovelace"), given_and_family("J.R.R. Lee")
    (('AJ', 'Lovelace'), ('J.R.R.', 'Lee'))
    """
    before, _comma, after = (part.split() for part in name.partition(","))
    if before and after:
        return after[0], before[0]
    words = before or after or [name]
    if len(words) == 1:
        [word] = words
        is_unspaced = len(word) > 1 and unicodedata.east_asian_width(word[0]) == "W"
        return (word[1:], word[0]) if is_unspaced else (word, "")
    are_initials = "." in words[0] or len(list(filter(str.isalpha, words[0]))) < 3
    is_capitals = words[0].isupper() and not are_initials
    if is_capitals and (given := next((each for each in words if not each.isupper()), None)):
        return given, words[0]
    return words[0], words[-1]


def initials(name: str) -> str:
    """
    >>> initials("Ada (King) Lovelace"), initials("ada")
    ('AL', 'A')
    """
    letters = [each for word in name.split() if (each := next(filter(str.isalnum, word), ""))]
    return "".join(letters[:1] + letters[1:][-1:]).upper()
