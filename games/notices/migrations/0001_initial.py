import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="NewsItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("sequence", models.PositiveIntegerField(default=0)),
                ("changed_at", models.DateTimeField()),
                ("title", models.CharField(max_length=100)),
                ("text", models.TextField(blank=True)),
                ("happens_at", models.DateTimeField(blank=True, null=True)),
                ("place", models.CharField(blank=True, max_length=100)),
                ("posted_at", models.DateTimeField()),
            ],
            options={
                "ordering": ["-posted_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Preferences",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("not_on_site", models.JSONField(blank=True, default=list)),
                ("not_by_mail", models.JSONField(blank=True, default=list)),
                ("feed_token", models.CharField(blank=True, max_length=32, null=True, unique=True)),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="preferences",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("who", models.TextField(blank=True)),
                ("what", models.TextField(blank=True)),
                ("time", models.DateTimeField(blank=True, null=True)),
                ("note", models.TextField(blank=True)),
                ("path", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(db_index=True)),
                ("is_shown", models.BooleanField()),
                ("is_seen", models.BooleanField(default=False)),
                ("mail_due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("mail_tries", models.PositiveSmallIntegerField(default=0)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "indexes": [
                    models.Index(
                        fields=["member", "is_seen"], name="notices_not_member__ec642a_idx"
                    )
                ],
            },
        ),
    ]
