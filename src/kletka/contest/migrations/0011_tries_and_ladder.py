"""Adds tries, the ladder, and the choice of the entry that plays."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import kletka.contest.models


class Migration(migrations.Migration):
    dependencies = [
        ("contest", "0010_drafts_and_questions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Ladder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("problem", models.CharField(max_length=200, unique=True)),
                ("rules", models.CharField(max_length=32)),
                ("settings", models.CharField(max_length=32)),
                ("field", models.CharField(max_length=32)),
                ("is_finished", models.BooleanField(default=False)),
                ("table", models.JSONField(default=list)),
                ("version", models.BigIntegerField(default=0)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="entrant",
            name="try_seconds",
            field=models.FloatField(db_default=0, editable=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="chosen_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="receipt_due_at",
            field=models.DateTimeField(db_index=True, editable=False, null=True),
        ),
        migrations.CreateModel(
            name="LadderBot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("name", models.TextField()),
                ("games", models.IntegerField(default=0)),
                ("timeouts", models.IntegerField(default=0)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="contest.entry"
                    ),
                ),
                (
                    "ladder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="contest.ladder"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LadderGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("result", models.SmallIntegerField()),
                ("reason", models.CharField(max_length=16)),
                ("is_forfeit", models.BooleanField()),
                ("outcome", models.BinaryField()),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contest.ladderbot",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contest.ladderbot",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LadderMoment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("ratings", models.JSONField()),
                (
                    "ladder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="contest.ladder"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LadderPair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("games", models.IntegerField()),
                ("draws", models.IntegerField()),
                ("one_wins", models.IntegerField()),
                ("other_wins", models.IntegerField()),
                ("one_forfeits", models.IntegerField()),
                ("other_forfeits", models.IntegerField()),
                ("seconds", models.FloatField()),
                (
                    "one",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contest.ladderbot",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="contest.ladderbot",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Try",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("problem", models.CharField(max_length=200)),
                ("compiler", models.CharField(max_length=32)),
                ("file_name", models.TextField()),
                ("source", models.BinaryField()),
                ("own_input", models.BinaryField(null=True)),
                ("opponent", models.TextField(default="")),
                ("seed", models.BigIntegerField(default=kletka.contest.models._new_seed)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "stage",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("played", "Played"), ("done", "Done")],
                        db_index=True,
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("starts", models.IntegerField(default=0)),
                ("result", models.JSONField(default=dict)),
                ("findings", models.TextField(default="")),
                ("games", models.BinaryField(default=b"")),
                ("page", models.BinaryField(default=b"")),
                ("our_fault", models.TextField(default="")),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "opponent_entry",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="contest.entry"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="ladderbot",
            constraint=models.UniqueConstraint(fields=("ladder", "key"), name="one_ladder_bot"),
        ),
        migrations.AddConstraint(
            model_name="ladderpair",
            constraint=models.UniqueConstraint(fields=("one", "other"), name="one_ladder_pair"),
        ),
    ]
