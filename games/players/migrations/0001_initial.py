import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.players.models
import games.players.names


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=60,
                        validators=[games.players.names.validate_visible],
                        verbose_name="name",
                    ),
                ),
                ("plain_name", models.TextField(db_index=True, editable=False)),
                ("login", models.TextField(blank=True, null=True, unique=True)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email")),
                ("team", models.CharField(blank=True, max_length=40)),
                ("time_zone", models.CharField(blank=True, max_length=64)),
                ("former_names", models.JSONField(blank=True, default=list)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Waiting for approval"),
                            ("active", "Member"),
                            ("suspended", "Suspended"),
                            ("left", "Has left"),
                            ("bot", "Computer player"),
                            ("visitor", "Visitor"),
                        ],
                        default="active",
                        max_length=12,
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=20)),
                ("is_organiser", models.BooleanField(default=False)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["plain_name", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("email"),
                        condition=models.Q(
                            ("login__isnull", False), models.Q(("email", ""), _negated=True)
                        ),
                        name="one_login_per_email",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=80,
                        validators=[games.players.names.validate_visible],
                        verbose_name="club name",
                    ),
                ),
                (
                    "joining",
                    models.CharField(
                        choices=[
                            ("open", "Open: anyone can sign up and play"),
                            ("approval", "Approval: an organiser lets each newcomer in"),
                            ("invitation", "Invitation: only with a link from an organiser"),
                        ],
                        default="open",
                        max_length=12,
                        verbose_name="who can join",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(default="UTC", max_length=64, verbose_name="time zone"),
                ),
                (
                    "is_private",
                    models.BooleanField(
                        default=False, verbose_name="only members can see the site"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_club")
                ],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=games.players.models.new_token, max_length=32, unique=True
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=80, verbose_name="who it is for")),
                (
                    "uses_left",
                    models.PositiveIntegerField(
                        default=1, verbose_name="how many people can use it"
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "claim",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
