"""Write a working contest: DIR/contest.toml, problems, a database and the organiser's account.

A contest.toml that is already in DIR is followed, and nothing is ever overwritten.
"""

import shlex
from argparse import ArgumentParser, Namespace

from kletka.cli.contests import opening
from kletka.errors import extra
from kletka.text import printable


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
                opening.say(f"Checking the package of problem {problem.number}")
                checks.check_if_changed(problem)
        for warning in checks.warnings():
            opening.say(warning)
    opening.say(
        f"Set the title, deadline and mail in {args.folder / 'contest.toml'}, then run:\n"
        f"    kletka contest serve {shlex.quote(str(args.folder))}"
    )
    return 0
