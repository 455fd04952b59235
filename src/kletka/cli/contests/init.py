"""Write a working contest: DIR/contest.toml, problems, a database and the organiser's account.

A contest.toml that is already in DIR is followed, and nothing is ever overwritten.
"""

import shlex
from argparse import ArgumentParser, Namespace

from kletka.cli.contests import opening
from kletka.errors import extra
from kletka.text import printable
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    opening.add_folder(parser)


def run(args: Namespace) -> int:
    with extra("web"):
        from kletka.contest.settings.new_contest import write_contest
    written = write_contest(args.folder)
    with opening.opened(args.folder):
        from kletka.contest.period import Period
        from kletka.contest.problems import all_problems, checks, package_problems

        checks.require_ready()
        for listed in all_problems():
            print(printable(listed.heading))
        print(Period.load().summary())
        for problem in package_problems():
            if problem.key in written:
                checks.mark_as_checked(problem)
            else:
                opening.say(
                    _("Checking the package of problem {number}").format(number=problem.number)
                )
                checks.check_if_changed(problem)
        for warning in checks.warnings():
            opening.say(warning)
    opening.say(
        _(
            "Set the title, deadline and mail in {file}, then run:\n    kletka contest "
            "serve {folder}"
        ).format(file=args.folder / "contest.toml", folder=shlex.quote(str(args.folder)))
    )
    return 0
