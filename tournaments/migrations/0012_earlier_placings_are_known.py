from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def note_as_told(apps: Any, schema_editor: Any) -> None:
    """Or correcting one old result would announce that event to all of its players."""
    entries = apps.get_model("tournaments", "Entry").objects.using(schema_editor.connection.alias)
    teams = apps.get_model("tournaments", "Team").objects.filter(pk=OuterRef("squad"))
    entries.filter(squad=None).update(told_rank=F("final_rank"))
    entries.exclude(squad=None).update(told_rank=Subquery(teams.values("final_rank")))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0011_replies_and_misses")]

    operations = [migrations.RunPython(note_as_told, migrations.RunPython.noop)]
