from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Exists, OuterRef


def unplace_no_shows(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The stored rank is what gives a trophy."""
    seats = apps.get_model("play", "Participant").objects.filter(
        member=OuterRef("member"),
        match__table__round__tournament=OuterRef("tournament"),
        match__status__in=("finished", "forfeited"),
    )
    came, missed = seats.filter(forfeited=False), seats.filter(forfeited=True)
    byes = apps.get_model("tournaments", "Bye").objects.filter(entry=OuterRef("pk"), kind="bye")
    never_came = ~Exists(came) & (Exists(missed) | ~Exists(byes))
    missed_a_tie = Exists(missed.filter(match__table__round__is_knockout=True))
    # A backup is migrated in a scratch database.
    entries = apps.get_model("tournaments", "Entry").objects.using(schema_editor.connection.alias)
    entries.filter(never_came | missed_a_tie).update(final_rank=None)


class Migration(migrations.Migration):
    dependencies = [("play", "0003_trusted_results"), ("tournaments", "0003_trusted_results")]

    operations = [migrations.RunPython(unplace_no_shows, migrations.RunPython.noop)]
