import datetime
import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tournaments.models.entries


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("is_knockout", models.BooleanField(default=False)),
                ("pool", models.JSONField(blank=True, default=list)),
                ("swaps", models.JSONField(blank=True, default=list)),
                ("struck_out", models.JSONField(blank=True, default=dict)),
                ("started_at", models.DateTimeField()),
                ("timer_ends_at", models.DateTimeField(blank=True, null=True)),
                ("fallback_at", models.DateTimeField(blank=True, null=True)),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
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
                ("name", models.CharField(max_length=80)),
                ("slug", models.SlugField(max_length=70, unique=True)),
                ("description", models.TextField(blank=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Taking entries"),
                            ("running", "In progress"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "venue",
                    models.CharField(
                        choices=[
                            ("online", "Online"),
                            ("board", "Over the board"),
                            ("mixed", "Mixed, table by table"),
                        ],
                        default="online",
                        max_length=10,
                    ),
                ),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round-robin", "Round robin"),
                            ("double-round-robin", "Double round robin"),
                            ("knockout", "Knockout"),
                        ],
                        default="swiss",
                        max_length=20,
                    ),
                ),
                ("table_size", models.PositiveSmallIntegerField(default=2)),
                (
                    "seeding",
                    models.CharField(
                        choices=[
                            ("rating", "By rating"),
                            ("lot", "Drawn by lot"),
                            ("given", "As imported"),
                        ],
                        default="rating",
                        max_length=10,
                    ),
                ),
                ("rounds_planned", models.PositiveSmallIntegerField(default=4)),
                ("cut", models.PositiveSmallIntegerField(default=0)),
                ("cut_quicker_win", models.BooleanField(default=True)),
                ("third_place", models.BooleanField(default=False)),
                ("extra_pairs", models.PositiveSmallIntegerField(default=1)),
                (
                    "scoring",
                    models.CharField(
                        choices=[("match", "Match points"), ("game", "Game points")],
                        default="match",
                        max_length=10,
                    ),
                ),
                ("tiebreaks", models.JSONField(blank=True, default=list)),
                ("bye_share", models.FloatField(default=1)),
                ("requested_bye_share", models.FloatField(default=0.5)),
                ("entry_limit", models.PositiveIntegerField(blank=True, null=True)),
                ("needs_check_in", models.BooleanField(default=False)),
                ("keeps_teams_apart", models.BooleanField(default=False)),
                ("players_report", models.BooleanField(default=True)),
                ("starts_rounds_itself", models.BooleanField(default=True)),
                ("round_break", models.DurationField(default=datetime.timedelta(seconds=60))),
                ("window_days", models.PositiveSmallIntegerField(default=0)),
                ("agreement_notice", models.DurationField(default=datetime.timedelta(days=1))),
                ("round_length", models.DurationField(default=datetime.timedelta(seconds=1800))),
                ("rounds_total", models.PositiveSmallIntegerField(default=0)),
                ("rounds_asked", models.PositiveSmallIntegerField(default=0)),
                ("is_cut_short", models.BooleanField(default=False)),
                ("next_round_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["-created_at", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(blank=True, null=True)),
                ("lot", models.PositiveIntegerField(default=tournaments.models.entries.draw_lot)),
                ("rating", models.IntegerField(blank=True, null=True)),
                ("team", models.CharField(blank=True, max_length=40)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("waiting", "Waiting list"),
                            ("withdrawn", "Withdrawn"),
                            ("missing", "Absent"),
                        ],
                        default="playing",
                        max_length=10,
                    ),
                ),
                ("checked_in", models.BooleanField(default=False)),
                ("final_rank", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("number"), nulls_last=True), "pk"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("slot", models.PositiveIntegerField(default=0)),
                ("pair", models.PositiveSmallIntegerField(default=0)),
                ("pairs_allowed", models.PositiveSmallIntegerField(default=0)),
                ("notes", models.JSONField(blank=True, default=list)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("is_settled", models.BooleanField(db_index=True, default=False)),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="table",
                        to="play.match",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "ordering": ["number", "pair"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("result", models.JSONField()),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "disputed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="report",
                        to="tournaments.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RoundTime",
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
                ("number", models.PositiveSmallIntegerField()),
                ("starts_at", models.DateTimeField()),
                ("fallback_at", models.DateTimeField(blank=True, null=True)),
                ("remind_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="round_times",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("at", models.DateTimeField()),
                (
                    "by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("plan", models.JSONField()),
                ("fingerprint", models.CharField(max_length=64)),
                ("stamp", models.CharField(max_length=16)),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draft",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ByeRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("share", models.FloatField(blank=True, null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bye_requests",
                        to="tournaments.entry",
                    ),
                ),
            ],
            options={
                "ordering": ["round"],
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "round"), name="one_request")
                ],
            },
        ),
        migrations.CreateModel(
            name="KeptApart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "one",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entry",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("one", "other"), name="kept_apart_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Bye",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=12)),
                ("share", models.FloatField()),
                ("notes", models.JSONField(blank=True, default=list)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="byes",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="byes",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("round", "entry"), name="one_bye_a_round")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                fields=("round", "number", "pair"), name="each_table_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="roundtime",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_time_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="each_round_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "member"), name="one_entry_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_entry_per_number"
            ),
        ),
    ]
