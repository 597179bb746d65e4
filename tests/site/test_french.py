"""The translation is whole, fits its originals, and is what the site serves."""

import gettext
import re
from datetime import UTC, datetime
from random import Random

import pytest
from babel.messages.pofile import read_po
from django.utils import translation

from games.players.times import when
from games.rules.catalogue import all_variants
from games.rules.contract import Action, Exit
from games.rules.phrases import coded
from tests.rules.test_conformance import Playout
from tests.support.paths import ROOT

FOLDER = ROOT / "sheepclub/locale/fr/LC_MESSAGES"


def messages(domain):
    with (FOLDER / f"{domain}.po").open("rb") as file:
        return [each for each in read_po(file) if each.id]


def markup(text):
    return sorted(re.findall(r"%\(\w+\)\w|</?\w+", text))


@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_every_message_is_translated_with_its_slots_and_compiled(domain):
    with (FOLDER / f"{domain}.mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    assert len(messages(domain)) > 100
    for each in messages(domain):
        english, french = (
            (each.id[1], each.string[1]) if each.pluralizable else (each.id, each.string)
        )
        assert french, english
        assert not each.fuzzy, english
        assert markup(french) == markup(english)
        key = f"{each.context}\x04" * bool(each.context)
        if each.pluralizable:
            assert compiled.ngettext(key + each.id[0], english, 2) == french
        else:
            assert compiled.gettext(key + english) == french


def test_the_boards_can_translate_whatever_the_rules_say():
    known = {each.id for each in messages("djangojs")}
    said = set()
    for rules, variant in all_variants():
        for seed in range(3):
            game = Playout(rules, variant.key, variant.seat_counts[0], seed)
            said |= {rules.role(seat) for seat in game.seats}
            said.add(rules.outcome(game.states[-1]).reason)
            said |= set(map(rules.describe, game.states[1:], game.actions))
            state = Random(seed).choice(game.states[:-1])
            for way in (Exit.RESIGN, Exit.TIME):
                after = rules.apply(state, action := Action(rules.turn(state), exit=way))
                said.add(rules.describe(after, action))
                said |= {end.reason for end in [rules.outcome(after)] if end}
    script = (ROOT / "static/js/match/told.js").read_text("utf-8")
    phrases = dict(re.findall(r'^  "?([\w-]+)"?: gettext_noop\("(.*)"\),$', script, re.MULTILINE))
    assert set(phrases.values()) <= known
    for text in (each for each in said if not re.match(r"@|[a-h]\d", each)):
        code, params = coded(text).values()
        assert text.removesuffix(f", draws {params.get('draws')}") == phrases[code] % params


def test_a_member_who_chooses_french_gets_labelled_pages_and_scripts(client, ann):
    client.force_login(ann)
    client.post("/language/", {"language": "fr"})
    page = client.get("/").text
    assert '<html lang="fr">' in page
    assert "Tournois" in page
    assert "modèle de langage" in page
    assert re.search(r">\s*English\s*</button>", page)
    script = re.search(r'src="([^"]*words\.js[^"]*)"', page)[1]
    assert "Bergers" in client.get(script).text


def test_a_french_date_is_written_as_in_france():
    with translation.override("fr"):
        assert when(datetime(2020, 12, 25, 19, tzinfo=UTC), "UTC").startswith("ven. 25 déc. 2020, ")
