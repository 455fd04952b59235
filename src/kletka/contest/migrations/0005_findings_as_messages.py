"""Findings become messages, and a hidden test's get a column of their own."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contest", "0004_plain_names")]

    operations = [
        migrations.AlterField("entry", "detail", models.TextField(db_column="detail", default="")),
        migrations.RenameField("entry", "detail", "judging_fault"),
        migrations.AddField("entry", "hidden_findings", models.TextField(db_default="")),
    ]
