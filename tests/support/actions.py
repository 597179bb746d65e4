"""Finds the actions that something outside the actions can ask for."""

import ast
from importlib import import_module
from inspect import isfunction

from tests.support.paths import ROOT

PACKAGES = ("games", "tournaments", "sheepclub")
# They act too, though they are in no package called `actions`.
ELSEWHERE = tuple(f"sheepclub.membership.{each}" for each in ("editing", "merging", "standing"))


def holds_actions(module):
    return ".actions." in module or module in ELSEWHERE


def actions_called_from_outside():
    """By a view, the API, a socket, a task, a command or a signal."""
    for path in (each for package in PACKAGES for each in (ROOT / package).rglob("*.py")):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        if not (holds_actions(module) or ".demo." in module):
            for used in _imported_and_used(ast.parse(path.read_text("utf-8"))):
                if isfunction(used) and holds_actions(used.__module__):
                    yield used


def _imported_and_used(tree):
    imported = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for each in node.names:
                if holds_actions(node.module):
                    yield getattr(import_module(node.module), each.name)
                elif holds_actions(name := f"{node.module}.{each.name}"):
                    imported[each.asname or each.name] = import_module(name)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imported:
            yield getattr(imported[node.value.id], node.attr)
