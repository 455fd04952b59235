"""After the results, a solution can be tried on all the tests."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contest", "0011_tries_and_ladder"),
    ]

    operations = [
        migrations.AddField(
            model_name="try",
            name="is_on_all_tests",
            field=models.BooleanField(db_default=False),
        ),
    ]
