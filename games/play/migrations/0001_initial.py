import datetime
import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("ratings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="CasualResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                ("variant", models.CharField(default="standard", max_length=40)),
                ("options", models.JSONField(blank=True, default=list)),
                ("rated", models.BooleanField(default=True)),
                (
                    "pace",
                    models.CharField(
                        choices=[("live", "Live"), ("days", "Days"), ("untimed", "Untimed")],
                        default="live",
                        max_length=10,
                    ),
                ),
                ("base_time", models.DurationField(default=datetime.timedelta(seconds=300))),
                ("increment", models.DurationField(default=datetime.timedelta(seconds=3))),
                ("leg_interval", models.DurationField(default=datetime.timedelta(seconds=15))),
                ("grace", models.DurationField(default=datetime.timedelta(seconds=120))),
                ("quicker_win", models.BooleanField(default=False)),
                ("played_at", models.DateTimeField()),
                ("result", models.JSONField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="casual_results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="CasualOpponent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="opponents",
                        to="play.casualresult",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                ("variant", models.CharField(default="standard", max_length=40)),
                ("options", models.JSONField(blank=True, default=list)),
                ("rated", models.BooleanField(default=True)),
                (
                    "pace",
                    models.CharField(
                        choices=[("live", "Live"), ("days", "Days"), ("untimed", "Untimed")],
                        default="live",
                        max_length=10,
                    ),
                ),
                ("base_time", models.DurationField(default=datetime.timedelta(seconds=300))),
                ("increment", models.DurationField(default=datetime.timedelta(seconds=3))),
                ("leg_interval", models.DurationField(default=datetime.timedelta(seconds=15))),
                ("grace", models.DurationField(default=datetime.timedelta(seconds=120))),
                ("quicker_win", models.BooleanField(default=False)),
                ("players", models.PositiveSmallIntegerField(default=2)),
                ("is_open", models.BooleanField()),
                ("expires_at", models.DateTimeField(db_index=True)),
                ("proposed_at", models.DateTimeField(blank=True, null=True)),
                ("fallback_at", models.DateTimeField(blank=True, null=True)),
                ("note", models.CharField(blank=True, max_length=200)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=40)),
                ("variant", models.CharField(default="standard", max_length=40)),
                ("options", models.JSONField(blank=True, default=list)),
                ("rated", models.BooleanField(default=True)),
                (
                    "pace",
                    models.CharField(
                        choices=[("live", "Live"), ("days", "Days"), ("untimed", "Untimed")],
                        default="live",
                        max_length=10,
                    ),
                ),
                ("base_time", models.DurationField(default=datetime.timedelta(seconds=300))),
                ("increment", models.DurationField(default=datetime.timedelta(seconds=3))),
                ("leg_interval", models.DurationField(default=datetime.timedelta(seconds=15))),
                ("grace", models.DurationField(default=datetime.timedelta(seconds=120))),
                ("quicker_win", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("forfeited", "Forfeited"),
                            ("aborted", "Aborted"),
                            ("void", "Void"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("official", models.BooleanField(default=False)),
                ("online", models.BooleanField(default=True)),
                ("is_ruled", models.BooleanField(default=False)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("players", models.PositiveSmallIntegerField()),
                ("legs", models.PositiveSmallIntegerField()),
                ("leg", models.PositiveSmallIntegerField(default=0)),
                ("begun", models.BooleanField(default=False)),
                ("next_leg_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("is_booked", models.BooleanField(default=False)),
                ("has_bots", models.BooleanField(default=False)),
                ("bots_due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("awaits_review", models.BooleanField(db_index=True, default=False)),
                ("version", models.PositiveIntegerField(default=0)),
                ("opened_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "rated_result",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="match",
                        to="ratings.result",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("leg", models.PositiveSmallIntegerField()),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("deal", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("called-off", "Called Off"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("adjudication", models.JSONField(blank=True, null=True)),
                ("started_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("snapshot", models.JSONField()),
                ("move_count", models.PositiveIntegerField(default=0)),
                ("moves_made", models.JSONField()),
                ("turn", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("seats_out", models.JSONField(default=list)),
                ("remaining_ms", models.JSONField(default=list)),
                ("clock_seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("clock_since", models.DateTimeField()),
                ("deadline", models.DateTimeField(blank=True, db_index=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="play.match",
                    ),
                ),
            ],
            options={
                "ordering": ["leg"],
            },
        ),
        migrations.CreateModel(
            name="Booking",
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
                ("leg", models.PositiveSmallIntegerField(default=1)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("arranging", "Arranging"),
                            ("fixed", "Fixed"),
                            ("open", "Open"),
                            ("over", "Over"),
                            ("missed", "Missed"),
                        ],
                        default="arranging",
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField(blank=True, null=True)),
                ("is_agreed", models.BooleanField(default=False)),
                ("agree_by", models.DateTimeField(blank=True, null=True)),
                ("latest", models.DateTimeField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bookings",
                        to="play.match",
                    ),
                ),
            ],
            options={
                "ordering": ["leg"],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("move", models.JSONField(blank=True, null=True)),
                ("exit", models.CharField(blank=True, max_length=10)),
                ("text", models.TextField()),
                ("played_at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="play.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("rating", models.IntegerField(blank=True, null=True)),
                ("arrived", models.BooleanField(default=False)),
                ("ready", models.BooleanField(default=False)),
                ("forfeited", models.BooleanField(default=False)),
                ("game_points", models.FloatField(default=0)),
                ("score", models.IntegerField(blank=True, null=True)),
                ("rank", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="play.match",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="participations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("is_now", models.BooleanField(default=False)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("accepted", models.JSONField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "open"),
                            ("agreed", "agreed"),
                            ("declined", "declined"),
                            ("withdrawn", "withdrawn"),
                            ("lapsed", "lapsed"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("made_at", models.DateTimeField()),
                (
                    "booking",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="play.booking",
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="play.participant",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("rank", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="play.game",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="play.participant",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("accepted", models.BooleanField(default=False)),
                ("wants_other_time", models.BooleanField(default=False)),
                (
                    "challenge",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guests",
                        to="play.challenge",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guest_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("challenge", "member"), name="guest_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status"], name="play_match_status_8c634d_idx"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["ended_at", "id"], name="play_match_ended_a_7bb35c_idx"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("match", "leg"), name="each_leg_once"),
        ),
        migrations.AddConstraint(
            model_name="booking",
            constraint=models.UniqueConstraint(fields=("match", "leg"), name="one_booking_a_leg"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="each_move_once"),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                fields=("match", "position"), name="one_per_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                fields=("match", "member"), name="one_position_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="each_seat_once"),
        ),
    ]
