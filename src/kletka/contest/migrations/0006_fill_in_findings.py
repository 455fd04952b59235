"""Earlier findings keep their text, and a tournament is taken to have its present settings."""

import json
from typing import Any

from django.db import migrations


def quote_findings(apps: Any, _editor: Any) -> None:
    def quoted(text: str) -> str:
        return text and json.dumps({"code": "verbatim", "text": text})

    entries = apps.get_model("contest", "Entry").objects
    judged = entries.exclude(verdict="").values_list("pk", "findings", "judging_fault")
    for pk, findings, detail in list(judged):
        hidden = "" if detail == findings else detail  # a sample's failure was in both
        entries.filter(pk=pk).update(
            findings=quoted(findings), hidden_findings=quoted(hidden), judging_fault=""
        )
    entries.filter(verdict="").update(findings="")


def forget_settings(apps: Any, _editor: Any) -> None:
    apps.get_model("contest", "Tournament").objects.update(settings=None)


class Migration(migrations.Migration):
    dependencies = [("contest", "0005_findings_as_messages")]

    operations = [migrations.RunPython(quote_findings), migrations.RunPython(forget_settings)]
