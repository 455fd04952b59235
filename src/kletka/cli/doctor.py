"""Check this machine: try each part of kletka on it, and say how to mend what fails.

`kletka languages` lists the compilers of other languages than Python and C++.
Exit status: 0 all is there, 1 something is lacking.
"""

import textwrap
from argparse import ArgumentParser, Namespace

from kletka.doctor import check_machine
from kletka.text import printable
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    pass


def run(args: Namespace) -> int:
    lacks = set()
    for subject, lack in check_machine():
        state = _("FAILS") if lack else _("works")
        print(f"{state:<12}{subject}", flush=True)
        if lack:
            told = _("for the same reason") if lack in lacks else printable(lack)
            print(textwrap.indent(told, " " * 12))
            lacks.add(lack)
    print(_("For other languages, see `kletka languages`."))
    return int(bool(lacks))
