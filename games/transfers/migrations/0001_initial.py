import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("members", "Members"), ("results", "Results")], max_length=10
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("reading", "Reading"),
                            ("asking", "Asking"),
                            ("refused", "Refused"),
                            ("ready", "Ready"),
                            ("applying", "Applying"),
                            ("done", "Done"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("filename", models.CharField(max_length=100)),
                ("content", models.BinaryField(default=bytes)),
                ("date_order", models.CharField(blank=True, max_length=3)),
                ("problems", models.JSONField(default=list)),
                ("summary", models.JSONField(default=dict)),
                ("people", models.JSONField(default=list)),
                ("rows", models.PositiveIntegerField(default=0)),
                ("rows_done", models.PositiveIntegerField(default=0)),
                ("rows_added", models.PositiveIntegerField(default=0)),
                ("touched_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="ImportedRow",
            fields=[
                ("mark", models.CharField(max_length=32, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rows", models.JSONField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="batches",
                        to="transfers.import",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
