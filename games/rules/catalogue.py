"""The games that the club plays."""

from typing import Any

from games.rules.contract import Option, Rules, Variant
from games.rules.errors import Malformed, quoted
from games.rules.shepherds_and_wolf import ShepherdsAndWolf
from games.rules.wooly_bully import WoolyBully
from games.rules.words import gettext as _

GAMES: dict[str, Rules[Any]] = {rules.key: rules for rules in (ShepherdsAndWolf(), WoolyBully())}


def rules_for(key: object) -> Rules[Any]:
    if not isinstance(key, str) or key not in GAMES:
        raise Malformed(
            _("There is no game {0}. The games are: {1}.").format(quoted(key), ", ".join(GAMES))
        )
    return GAMES[key]


def all_variants() -> list[tuple[Rules[Any], Variant]]:
    return [(rules, variant) for rules in GAMES.values() for variant in rules.variants]


def all_options() -> list[Option]:
    return list(
        dict.fromkeys(each for _rules, variant in all_variants() for each in variant.options)
    )
