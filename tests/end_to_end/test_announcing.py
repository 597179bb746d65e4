"""An announcement to a large club, across a crash of the real site."""

import sqlite3
from contextlib import closing

from tests.support.services import eventually
from tests.support.site import Site

MEMBERS = 1200
ADD = f"""
from django.utils import timezone
Member.objects.bulk_create(
    Member.without_login(f"M{{n}}", timezone.now(), login=f"m{{n}}") for n in range({MEMBERS - 1})
)"""


def test_each_member_is_told_once_though_the_site_is_killed_halfway(tmp_path):
    def count(rows):
        with closing(sqlite3.connect(tmp_path / "data/sheepclub.sqlite3")) as database:
            return database.execute(f"SELECT COUNT(*) FROM ({rows})").fetchone()[0]

    with Site(tmp_path) as site:
        organiser = site.found_club()
        assert site.run("shell", "-c", ADD).returncode == 0
        organiser.submit("/news/new/", title="Fête")
        eventually(lambda: count("notices_notice"))
        site.kill()
        assert count("notices_notice") < MEMBERS
        site.start()
        eventually(lambda: not count("notices_broadcast"))
        assert (
            count("notices_notice")
            == count("SELECT DISTINCT member_id FROM notices_notice")
            == MEMBERS
        )
