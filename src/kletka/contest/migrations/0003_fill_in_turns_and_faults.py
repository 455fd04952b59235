"""Works out, from what the first release stored, the facts that it didn't store."""

import re
from datetime import UTC, timedelta
from typing import Any

from django.db import migrations
from django.db.models import Q

from kletka.contest.apps import config


def fill_in_the_close(apps: Any, _editor: Any) -> None:
    """It stored only an early close, and not the time zone of its deadline."""
    state, deadline = apps.get_model("contest", "State").objects.get(), config().deadline
    entries = apps.get_model("contest", "Entry").objects.filter(entrant__is_staff=False)
    if state.closed_deadline != deadline and state.results_at and state.results_at >= deadline:
        state.closed_at = state.closed_deadline = deadline
    if state.closed_at:
        offset = deadline.replace(tzinfo=UTC) - state.closed_deadline
        # If another zone alone would explain a new deadline, and nobody has entered, it stays closed.
        is_same = timedelta(hours=-12) <= offset <= timedelta(hours=14) and not (
            entries.filter(received_at__gt=state.results_at or state.closed_at).exists()
        )
        written = deadline if is_same else state.closed_deadline.astimezone(deadline.tzinfo)
        state.closed_deadline_text = written.replace(tzinfo=None).isoformat()
        state.save()


def mark_verdicts_set_by_hand(apps: Any, _editor: Any) -> None:
    """They lack what judging always leaves, or keep a failure's detail."""
    apps.get_model("contest", "Entry").objects.filter(
        Q(verdict__in=["WA", "TLE", "MLE", "OLE", "RTE", "RV"], failed_test=None)
        | Q(verdict__in=["CE", "OK", "FAIL"], findings="")
        | (Q(verdict="AC") & ~Q(detail=""))
    ).update(is_set_by_hand=True)


def fill_in_players(apps: Any, _editor: Any) -> None:
    entries = apps.get_model("contest", "Entry").objects.order_by("received_at", "pk")
    for cup in apps.get_model("contest", "Cup").objects.all():
        compiled = entries.filter(task=cup.task, verdict__in=["OK", "FAIL"])
        last = dict(compiled.values_list("entrant__username", "pk"))
        cup.players = {row["bot"]: last.get(row["bot"]) for row in cup.table}
        cup.save()


def mend_the_mail(apps: Any, _editor: Any) -> None:
    """Letters that the server failed to give are asked for again. `tries` now marks one given up."""
    notes = apps.get_model("contest", "Letter").objects.filter(fate="set aside")
    found = (re.match(r"the server won't give letter UID (\d+)", letter.note) for letter in notes)
    unread = [[int(uid[1]), "not yet asked for again"] for uid in found if uid]
    apps.get_model("contest", "State").objects.update(unread=unread)
    done = apps.get_model("contest", "Outgoing").objects.filter(due_at=None)
    done.filter(Q(error="") | Q(error__startswith="no SMTP server")).update(tries=0)


class Migration(migrations.Migration):
    dependencies = [("contest", "0002_turns_and_faults")]

    operations = [
        migrations.RunPython(step)
        for step in (fill_in_the_close, mark_verdicts_set_by_hand, fill_in_players, mend_the_mail)
    ]
