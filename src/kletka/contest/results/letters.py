"""Mails each entrant the results and the author's solutions."""

import hashlib
from collections import defaultdict
from email.message import EmailMessage
from itertools import groupby
from operator import attrgetter

from django.utils import translation
from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.mail import outbox, replies
from kletka.contest.models import Entrant, Outgoing
from kletka.contest.problems import all_problems
from kletka.contest.results.tables import Tables, as_text

# Mail providers refuse a whole letter for one .js or .exe in it.
_SAFE_SUFFIXES = (".c", ".cc", ".cpp", ".h", ".hpp", ".py", ".java", ".pas", ".go", ".rs", ".txt")


def post_all(tables: Tables) -> int:
    """To each entrant whose last results differ, or went to another address. Returns how many.

    Each letter is stored by itself, so the site never waits long and a kill loses none.
    """
    figures, count = repr(tables.figures()), 0
    shared, earlier = _digest(figures), _earlier_digests()
    files = [
        outbox.attachment(name if name.lower().endswith(_SAFE_SUFFIXES) else f"{name}.txt", content)
        for problem in all_problems()
        for name, content in problem.solutions().items()
    ]
    entrants = Entrant.objects.filter(is_staff=False, is_active=True).exclude(email="")
    for language, group in groupby(entrants.order_by("language", "pk"), attrgetter("language")):
        with translation.override(language):
            places, ending = _places(tables), list(as_text(tables))
            if files:
                ending += [_("The author's solutions are attached."), ""]
            for entrant in group:
                own, digests = f"{entrant.email!r}, {entrant.disqualified}", earlier[entrant.pk]
                digest, last = _digest(own + shared)[:32], digests[-1] if digests else ""
                # The first release's are longer, and hash the whole of the tables for each letter.
                if last != (_digest(f"({own}, {figures})") if len(last) > 32 else digest):
                    key = f"results {entrant.pk} {len(digests)} {digest}"
                    post(entrant, key, places[entrant.username], ending, files)
                    count += 1
    return count


def post(
    entrant: Entrant, key: str, places: list[str], ending: list[str], files: list[EmailMessage]
) -> None:
    absent = _("You were disqualified.") if entrant.disqualified else _("You are in no table.")
    lines = [_("The contest is over. Your results, %(nick)s:") % {"nick": entrant.username}, ""]
    text = replies.signed([*lines, *(places or [absent]), "", *ending], "/standings/")
    outbox.post(key, entrant.email, replies.subject(_("results")), text, files=files)


def _earlier_digests() -> dict[int, list[str]]:
    """Of the results that each entrant was sent, oldest first."""
    digests = defaultdict(list)
    letters = Outgoing.objects.filter(key__startswith="results ").order_by("pk")
    for key in letters.values_list("key", flat=True):
        words = key.split()
        digests[int(words[1])].append(words[-1])
    return digests


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _places(tables: Tables) -> dict[str, list[str]]:
    """For each nick, a line on each table that it is in."""
    lines = defaultdict(list)
    words = {
        "acm": _("Problems: place {0}, solved {1}, penalty {2}."),
        "solved": _("Problems: place {0}, solved {1}."),
        "points": _("Problems: place {0}, points {1}."),
    }[config().ranking]
    for row in tables.problems:
        line = words.format(row.rank, *row.totals) if row.totals[0] else _("Problems: none solved.")
        lines[row.nick].append(line)
    for problem, table in tables.tournaments.items():
        words, title = _("%(title)s: place %(rank)d, points %(points)s."), problem.heading
        for player in table:
            lines[player["bot"]].append(words % {**player, "title": title})
    return lines
