"""What the organiser should know about a running contest, in the active language."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from kletka.contest.apps import config
from kletka.contest.config_file import is_outdated
from kletka.contest.deadline import Period
from kletka.contest.mail.outbox import unsent
from kletka.contest.models import Entry, Letter
from kletka.contest.replies import site_address
from kletka.contest.waiting import waiting


def notices() -> Iterator[str]:
    mail = config().mail
    yield Period.load().summary()
    if is_outdated(config()):
        yield _("contest.toml has changed. Start `kletka contest serve` again to follow it.")
    unlisted = Entry.objects.exclude(task__in=config().keys)
    counts = {
        _("Entries that wait for a verdict: %d."): waiting(),
        _("Entries for a problem that contest.toml no longer lists: %d."): unlisted,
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
        yield words % {"site": site_address()}
