"""Runs a test that is marked `both_databases` on PostgreSQL too, since SQLite has no row locks."""

from contextlib import contextmanager

import pytest
from django.db import connections
from django.db.utils import ConnectionHandler
from environ import Env


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("_database", ["sqlite", "postgresql"], indirect=True)


# Outside a class this scope is one test, but it is set up before that test's transaction.
@pytest.fixture(autouse=True, scope="class")
def _database(request):
    if getattr(request, "param", "sqlite") == "sqlite":
        yield
    else:
        with as_default(request.getfixturevalue("_migrated_postgres")):
            yield


@pytest.fixture(scope="session")
def _migrated_postgres(postgres, django_db_setup):
    """After `django_db_setup`, which must find SQLite."""
    return ConnectionHandler({"default": Env.db_url_config(postgres())}).settings["default"]


@contextmanager
def as_default(config):
    """For this thread, and for any that starts meanwhile."""
    usual = connections.settings["default"], connections["default"]
    connections.settings["default"] = config
    connections["default"] = connections.create_connection("default")
    try:
        yield
    finally:
        connections["default"].close()
        connections.settings["default"], connections["default"] = usual
