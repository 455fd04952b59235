"""What the organiser should know about a running contest, in the active language."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from kletka.contest import deadline
from kletka.contest.apps import config
from kletka.contest.mail.outbox import unsent
from kletka.contest.models import Entry, Letter, State
from kletka.contest.waiting import waiting


def notices() -> Iterator[str]:
    state, mail = State.load(), config().mail
    words = (
        _("The contest ended on %(end)s.")
        if deadline.is_over()
        else _("Entries are taken until %(end)s.")
    )
    yield words % {"end": deadline.spell_end(state)}
    counts = {
        _("Entries that wait for a verdict: %d."): waiting(),
        _("Entries for a problem that contest.toml no longer lists: %d."): Entry.objects.exclude(
            task__in=[task.key for task in config().tasks]
        ),
        _("Letters set aside: %d."): Letter.objects.filter(fate=Letter.Fate.SET_ASIDE),
        _("Letters not yet sent: %d."): unsent(),
    }
    yield from (words % count for words, rows in counts.items() if (count := rows.count()))
    if mail and not mail.smtp:
        yield _("[mail] has no `smtp`, so no letter is sent.")
    if mail and not config().url:
        words = _(
            "Letters link to %(site)s; if entrants can't reach that, set `url` in contest.toml."
        )
        yield words % {"site": state.site}
