"""Stores the close, jobs' faults, entrants' turns, and which verdicts were set by hand."""

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contest", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="JobFault",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("job", models.CharField(max_length=64, unique=True)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("message", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="cup",
            name="players",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="cup",
            name="settings",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="last_turn_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="is_set_by_hand",
            field=models.BooleanField(db_default=False, verbose_name="verdict set by hand"),
        ),
        migrations.AddField(
            model_name="entry",
            name="revision",
            field=models.IntegerField(db_default=0, editable=False),
        ),
        migrations.AddField(
            model_name="state",
            name="closed_deadline_text",
            field=models.TextField(db_default=""),
        ),
        migrations.AddField(
            model_name="state",
            name="is_reopened",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="state",
            name="time_limits",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="state",
            name="unread",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="at",
            field=models.DateTimeField(db_index=True),
        ),
        migrations.AlterField(
            model_name="entry",
            name="verdict",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Waiting"),
                    ("AC", "Accepted"),
                    ("WA", "Wrong answer"),
                    ("TLE", "Time limit exceeded"),
                    ("MLE", "Memory limit exceeded"),
                    ("OLE", "Output limit exceeded"),
                    ("RTE", "Run-time error"),
                    ("RV", "Rule violation"),
                    ("CE", "Compilation error"),
                    ("OK", "Passed the tester"),
                    ("FAIL", "Compiles, but lost a test game by its own fault"),
                    ("SKIP", "Not tested, as a later entry replaced it"),
                ],
                db_index=True,
                default="",
                max_length=4,
                verbose_name="verdict",
            ),
        ),
    ]
