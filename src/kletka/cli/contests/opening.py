"""What the contest's commands share: opening one, and sending what it has to say."""

import gc
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kletka.errors import MachineError, extra
from kletka.sandbox.kernel.cores import core_count
from kletka.text import printable
from kletka.translation import gettext as _


def add_folder(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help=_("the contest's folder"))


@contextmanager
def opened(folder: Path) -> Iterator[None]:
    """The contest's modules can be imported only inside this, once Django is set up."""
    gc.disable()  # Django's start leaves no garbage, and looking for some takes a fifth of it
    with extra("web"):
        from django.db import DatabaseError

        from kletka.contest.settings.reader import read_config
        from kletka.web.site.startup import start

        start(read_config(folder))
        from kletka.contest import period
        from kletka.contest.accounts import accounts
        from kletka.contest.problems import all_problems

        all_problems()  # so that a game's mistake stops the command before it takes anything
    gc.freeze()
    gc.enable()
    try:
        if password := accounts.first_organiser():
            print(
                f"The organiser signs in as {accounts.ORGANISER}, with password {password}",
                flush=True,
            )
        if period.reopen_if_extended():
            say(_("The contest was closed, and the new `deadline` in contest.toml opens it again."))
        yield
    except DatabaseError as error:
        raise MachineError(
            _("the contest's database: {error}. What it holds is safe").format(error=error)
        ) from error


def send_letters() -> None:
    from kletka.contest.apps import config
    from kletka.contest.ladder import receipts
    from kletka.contest.mail import outbox

    receipts.place_held(core_count())
    receipts.post_held(even_early=True)
    try:
        outbox.send_letters()
    except MachineError as error:
        raise MachineError(
            _("{error}. The letters are kept, and go out with the next command").format(error=error)
        ) from error
    if not ((mail := config().mail) and mail.smtp):
        say(
            _("No SMTP server is set, so letters are left in {folder}").format(
                folder=config().path("outbox")
            )
        )
    elif unsent := outbox.unsent().count():
        say(
            _(
                "The mail server has put off {unsent} letters; `kletka contest serve` retries them."
            ).format(unsent=unsent)
        )
    if refused := outbox.given_up().count():
        say(
            _(
                "The mail server refused {refused} letters for days; see the organiser's page."
            ).format(refused=refused)
        )


def say(message: str) -> None:
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)
