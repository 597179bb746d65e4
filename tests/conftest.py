from email import message_from_bytes, policy
from itertools import filterfalse

import pytest
from django.core.cache import cache
from hypothesis import settings

from games.players.actions.club import found_club
from games.players.models import Club
from tests.support.club import PASSWORD, new_member

pytest_plugins = [
    "tests.support.services",
    "tests.support.databases",
    "tests.support.tls",
    "tests.support.two_webs",
    "tests.support.world",
]
# Importing it to look for doctests would replace this process's clock.
collect_ignore = ["support/movable_clock"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SERVERS = {"site", "browser", "postgres", "redis_url"}
LONGEST = {"test_any_order.py", "test_accessibility.py", "test_full_hall.py", "test_backups.py"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out servers and slow tests")


def is_slow(item):
    on_postgres = (
        hasattr(item, "callspec") and item.callspec.params.get("_database") == "postgresql"
    )
    needs_a_server = (
        on_postgres or item.path.parent.name == "end_to_end" or SERVERS & {*item.fixturenames}
    )
    return needs_a_server or item.get_closest_marker("slow")


def pytest_collection_modifyitems(config, items):
    # The longest files go first, so that no worker is left with one at the end.
    with_slow_tests = {item.path for item in items if is_slow(item)}
    items.sort(key=lambda item: (item.path.name not in LONGEST, item.path not in with_slow_tests))
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = filterfalse(is_slow, items)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each worker's database is in its own memory, so it needs no name of its own."""


@pytest.fixture(autouse=True)
def _no_limits_used_up():
    cache.clear()


@pytest.fixture
def organiser(db):
    return found_club(Club(name="Test Club"), "Olive", "olive@example.org", PASSWORD)


@pytest.fixture
def ann(organiser):
    return new_member("Ann")


@pytest.fixture
def bob(organiser):
    return new_member("Bob")


@pytest.fixture
def cat(organiser):
    return new_member("Cat")


@pytest.fixture
def inbox(settings, smtp):
    """Sends the site's mail to a real server, and returns what has arrived since the last look."""
    settings.MAIL_CONFIGURED, settings.SITE_URL = True, "http://testserver"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", int(smtp.url.rpartition(":")[2])
    smtp.received.clear()

    def collect():
        arrived = [
            message_from_bytes(each.content, policy=policy.default) for each in smtp.received
        ]
        smtp.received.clear()
        return arrived

    return collect
