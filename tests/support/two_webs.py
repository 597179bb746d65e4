"""Two web processes on one PostgreSQL and one Redis."""

import re

import pytest

from benchmarks import servers
from tests.support.services import skipping_if_missing
from tests.support.site import Site
from tests.support.visitor import Visitor


class Web(Site):
    @property
    def output(self):
        """Without the traceback that the channel layer logs each second of an outage."""
        return re.sub(r"(?ms)ERROR channels_redis\.pubsub:.*?(?=^\d{4}-|\Z)", "", super().output)


@pytest.fixture
def two_webs(tmp_path, postgres):
    with skipping_if_missing(), servers.redis(tmp_path) as redis:
        variables = {"DATABASE_URL": postgres(), "REDIS_URL": f"redis://127.0.0.1:{redis.port}/0"}
        variables["SHEEPCLUB_DATA"] = str(tmp_path / "data")
        (tmp_path / "other").mkdir()
        with (
            Web(tmp_path, "--no-jobs", **variables) as site,
            Web(tmp_path / "other", "--no-jobs", **variables) as other,
        ):
            yield site, other, redis


def copied_to(site, member):
    """With cookies of its own, which signing out does not clear."""
    copy = Visitor(site.url, member.name)
    copy.http.cookies.update(member.http.cookies)
    return copy
