"""Format 1 of a contest's database."""

import django.contrib.auth.models
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.db.migrations.state import StateApps

import kletka.contest.models


def add_state(apps: StateApps, editor: object) -> None:
    apps.get_model("contest", "State").objects.create(pk=1)


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Cup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("task", models.CharField(max_length=200, unique=True)),
                ("folder", models.TextField()),
                ("table", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fingerprint", models.CharField(editable=False, max_length=64, unique=True)),
                ("received_at", models.DateTimeField(verbose_name="received")),
                ("sender", models.TextField(verbose_name="sender")),
                ("message_id", models.TextField(editable=False)),
                ("language", models.CharField(editable=False, max_length=2)),
                ("wants_answer", models.BooleanField(default=True, editable=False)),
                (
                    "fate",
                    models.CharField(
                        choices=[
                            ("accepted", "Taken as an entry"),
                            ("refused", "Refused"),
                            ("ignored", "Not answered"),
                            ("set aside", "Set aside"),
                        ],
                        max_length=16,
                        verbose_name="fate",
                    ),
                ),
                ("note", models.TextField(verbose_name="note")),
            ],
            options={
                "verbose_name": "incoming letter",
                "verbose_name_plural": "incoming letters",
            },
        ),
        migrations.CreateModel(
            name="Outgoing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(editable=False, max_length=200, unique=True)),
                ("recipient", models.TextField(verbose_name="recipient")),
                ("subject", models.TextField(verbose_name="subject")),
                ("message", models.BinaryField()),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, null=True
                    ),
                ),
                ("tries", models.IntegerField(default=0, editable=False)),
                ("sent_at", models.DateTimeField(null=True, verbose_name="sent")),
                ("error", models.TextField(default="", verbose_name="error")),
            ],
            options={
                "verbose_name": "outgoing letter",
                "verbose_name_plural": "outgoing letters",
            },
        ),
        migrations.CreateModel(
            name="State",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                ("closed_deadline", models.DateTimeField(null=True)),
                ("results_at", models.DateTimeField(null=True)),
                ("seed", models.BigIntegerField(default=kletka.contest.models._new_seed)),
                ("site", models.TextField(default="")),
                ("mailbox", models.TextField(default="")),
                ("last_uid", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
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
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                ("username", models.CharField(max_length=32, unique=True, verbose_name="nick")),
                ("key", models.TextField(editable=False, unique=True)),
                (
                    "language",
                    models.CharField(
                        choices=[("en", "English"), ("ru", "Русский")],
                        default="en",
                        max_length=2,
                        verbose_name="language",
                    ),
                ),
                ("disqualified", models.BooleanField(default=False, verbose_name="disqualified")),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "entrant",
                "verbose_name_plural": "entrants",
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("at", models.DateTimeField()),
            ],
            options={
                "indexes": [models.Index(fields=["key", "at"], name="contest_att_key_1c5893_idx")],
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
                ("task", models.CharField(max_length=200, verbose_name="problem")),
                ("compiler", models.CharField(max_length=16, verbose_name="compiler")),
                ("file_name", models.TextField(verbose_name="file")),
                ("source", models.BinaryField()),
                ("received_at", models.DateTimeField(verbose_name="received")),
                ("fingerprint", models.CharField(editable=False, max_length=64, unique=True)),
                (
                    "verdict",
                    models.CharField(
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
                        ],
                        db_index=True,
                        default="",
                        max_length=4,
                        verbose_name="verdict",
                    ),
                ),
                ("failed_test", models.IntegerField(null=True, verbose_name="test")),
                ("findings", models.TextField(default="", verbose_name="findings")),
                ("detail", models.TextField(default="", verbose_name="for the organiser")),
                ("withheld", models.TextField(default="", editable=False)),
                ("tries", models.IntegerField(default=0, editable=False)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="entrant",
                    ),
                ),
                (
                    "letter",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="contest.letter",
                        verbose_name="letter",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry",
                "verbose_name_plural": "entries",
                "ordering": ("received_at", "pk"),
            },
        ),
        migrations.RunPython(add_state),
    ]
