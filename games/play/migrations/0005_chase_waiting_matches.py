from typing import Any

from django.db import migrations


def chase_waiting_matches(apps: Any, schema_editor: Any) -> None:
    bookings = apps.get_model("play", "Booking").objects.using(schema_editor.connection.alias)
    for each in bookings.filter(stage="arranging", agree_by__isnull=False):
        each.asked_at = each.changed_at
        each.chase_at = each.asked_at + (each.agree_by - each.asked_at) * 0.4
        each.save()


class Migration(migrations.Migration):
    dependencies = [("play", "0004_availability_and_chasing")]

    operations = [migrations.RunPython(chase_waiting_matches, migrations.RunPython.noop)]
