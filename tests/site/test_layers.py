"""What import-linter cannot see: reverse relations, and asking which format an event has."""

import ast
import re

import pytest
from django.apps import apps

from tests.support.paths import ROOT


def names_used(folder):
    """Every attribute, keyword and string, with a lookup's parts apart."""
    for path in folder.rglob("*.py"):
        if "migrations" not in path.parts:
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                for field in ("attr", "arg", "value"):
                    if isinstance(name := getattr(node, field, None), str):
                        yield from name.split("__")


@pytest.mark.parametrize(("lower", "upper"), [("play", "tournaments"), ("ratings", "play")])
def test_no_app_follows_a_relation_up_to_another(lower, upper):
    config = apps.get_app_config(lower)
    upward = {
        relation.get_accessor_name()
        for model in config.get_models()
        for relation in model._meta.related_objects
        if relation.related_model._meta.app_label == upper
    }
    assert upward
    assert not upward & set(names_used(ROOT / config.name.replace(".", "/")))


def test_only_the_model_asks_which_format_an_event_has():
    question = re.compile(
        r"is_swiss|tournament\.is_(knockout|round_robin)"
        r"|(format|system) (==|!=|is|in) (not )?[\w\"(]"
    )
    sources = [
        path
        for folder in ("tournaments", "sheepclub", "templates", "static/js")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js")
    ]
    asking = [path for path in sources if question.search(path.read_text("utf-8"))]
    assert asking == [ROOT / "tournaments/models/events.py"]
