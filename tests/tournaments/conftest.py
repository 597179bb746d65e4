from functools import partial

import pytest

from tests.support.events import Hall


@pytest.fixture
def hall(organiser):
    return partial(Hall, organiser)
