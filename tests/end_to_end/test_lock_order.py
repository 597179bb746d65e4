"""PostgreSQL has row locks, and two transactions that take them in different orders deadlock."""

from tests.support.site import Site

TELL_WHILE_THE_TOURNAMENT_IS_LOCKED = """
from concurrent.futures import ThreadPoolExecutor
from django.db import connection, transaction
from games.players.actions.club import found_club
from tests.support.club import NOW, PASSWORD
from tests.support.events import Hall
from tests.support.services import eventually
from tournaments.actions import common, telling

def is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]

hall = Hall(found_club(Club(name="Club"), "Olive", "", PASSWORD), 4)
hall.start()
Table.objects.update(is_told=False)
with ThreadPoolExecutor() as pool, transaction.atomic():
    common.lock(hall.pk)
    teller = pool.submit(telling.tell_pairings, Round.objects.get().pk, NOW)
    eventually(lambda: teller.done() or is_anyone_waiting())
    print(Table.objects.select_for_update(nowait=True).filter(is_told=False)[0].is_told)
teller.result()
print(Table.objects.filter(is_told=True).count())
"""


def test_telling_a_round_locks_its_tournament_before_its_tables(tmp_path, postgres):
    site = Site(tmp_path, DATABASE_URL=postgres())
    done = site.run("shell", "-v0", "-c", TELL_WHILE_THE_TOURNAMENT_IS_LOCKED)
    assert done.stdout.split() == ["False", "2"], done.stderr
