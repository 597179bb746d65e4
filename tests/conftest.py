import pytest
from hypothesis import settings

from games.players.actions.club import found_club
from games.players.models import Club
from tests.support.club import PASSWORD, new_member

pytest_plugins = ["tests.support.services"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
