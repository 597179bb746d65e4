"""The games, as a spreadsheet names them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from games.rules.catalogue import all_variants
from games.rules.contract import STANDARD, Rules, Variant
from games.rules.errors import Malformed, quoted
from games.rules.words import gettext as _
from games.sheets.cells import given
from games.sheets.choices import Choices
from games.sheets.grids import Row, squeeze
from games.sheets.notes import Notes
from games.sheets.problems import Question

# Squeezed, and in the order in which they are tried.
OTHER_SPELLINGS = {
    "woolly": "wooly",
    "laguerredesmoutons": "woolybully",
    "guerredesmoutons": "woolybully",
    "wolves": "wolf",
    "bergersetloup": "shepherdsandwolf",
    "bergersandloup": "shepherdsandwolf",
    "sandw": "shepherdsandwolf",
    "unpas": "onestep",
    "debutants": "beginners",
    "partenaires": "partners",
    "loupsolitaire": "lonewolf",
}
TITLES_NAMED = 5


class Game(NamedTuple):
    rules: Rules[Any]
    variant: Variant


@lru_cache(maxsize=1024)
def game_called(title: str, named_variant: str = "") -> Game | None:
    """
    >>> game_called("Bergers et Loup", "un pas").variant.key, game_called("Draughts")
    ('one-step', None)
    """
    wanted = squeeze(title.replace("&", "and") + named_variant)
    for other, ours in OTHER_SPELLINGS.items():
        wanted = wanted if ours in wanted else wanted.replace(other, ours)
    for rules, variant in all_variants():
        endings = [variant.key, *([""] if variant.key == STANDARD else [])]
        if wanted in [squeeze(rules.key + ending) for ending in endings]:
            return Game(rules, variant)
    return None


def of_our_games(
    rows: Sequence[Row], choices: Choices, notes: Notes, must_be_rated: bool = True
) -> Iterator[Row]:
    """The rows with their `game` as a `Game`, and without those of games that are not ours."""
    if choices.game and not game_called(choices.game):
        raise Malformed(_not_ours(quoted(choices.game), must_be_rated))
    has_column = any(name == "game" for _heading, name in notes.columns)
    others: Counter[str] = Counter()
    first_other = ""
    for number, cells in rows:
        assert isinstance(cells, dict)
        if (title := given(cells.pop("game", None))) is None:
            notes.depends_on("game")
            if not (title := choices.game):
                if not has_column:
                    raise Question(_("The file does not say which game was played."), topic="game")
                yield number, cells
                continue
        named = str(title), str(given(cells.get("variant")) or "")
        game = game_called(*named)
        if "overflow" in cells or (game and (game.variant.rated or not must_be_rated)):
            cells["game"] = game
            yield number, cells
            continue
        notes.depends_on("skip_other_games")
        others[shown := quoted(" ".join(named).strip())] += 1
        why = (
            _("{0} is not rated.").format(game.rules.full_title(game.variant.key))
            if game
            else _("{0} is not one of this site’s games.").format(shown)
        )
        notes.skip(why, number)
        first_other = first_other or _("Row {0}: {1}").format(
            number, why if game else _not_ours(shown, must_be_rated)
        )
    if others and not choices.skip_other_games:
        titles = ", ".join(f"{title} ({n})" for title, n in others.most_common(TITLES_NAMED))
        offer = _("The rows of other games can be skipped: {0}.")
        more = ", …" * (len(others) > TITLES_NAMED)
        raise Question(f"{first_other} {offer.format(titles + more)}", topic="skip_other_games")


def _not_ours(title: str, must_be_rated: bool) -> str:
    ours = (rules.full_title(e.key) for rules, e in all_variants() if e.rated or not must_be_rated)
    return _("{0} is not one of: {1}.").format(title, "; ".join(ours))
