"""Renames a model and two fields. Their table and columns keep their released names."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("contest", "0003_fill_in_turns_and_faults")]

    operations = [
        migrations.AlterModelTable("cup", "contest_cup"),
        migrations.RenameModel("cup", "Tournament"),
        migrations.AlterField(
            "tournament", "task", models.CharField(db_column="task", max_length=200, unique=True)
        ),
        migrations.RenameField("tournament", "task", "problem"),
        migrations.AlterField(
            "entry",
            "task",
            models.CharField(db_column="task", max_length=200, verbose_name="problem"),
        ),
        migrations.RenameField("entry", "task", "problem"),
    ]
