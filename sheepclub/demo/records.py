"""What the demo club brought with it from its spreadsheets."""

from collections.abc import Sequence
from datetime import datetime
from random import Random

from games.players.models import Member
from games.rules.shepherds_and_wolf import ShepherdsAndWolf
from games.sheets.choices import Choices
from games.sheets.writing import write_csv
from games.transfers.actions import jobs
from games.transfers.models import Import

YEARS = 4


def import_roll_of_honour(regulars: Sequence[Member], by: Member, now: datetime) -> None:
    chance = Random(1)
    rows = [
        [year, *(each.name for each in chance.sample(regulars, 3))]
        for year in range(now.year - YEARS, now.year)
    ]
    content = write_csv([["Year", "Winner", "Runner-up", "Third"], *rows]).encode()
    job = jobs.upload(Import.Kind.STANDINGS, "roll-of-honour.csv", content, by, now)
    jobs.read_next(now)
    jobs.choose(job.pk, Choices(event="Golden Fleece", game=ShepherdsAndWolf.key), by)
    jobs.read_next(now)
    jobs.confirm(job.pk, by, now)
    while jobs.apply_next(now):
        pass
