"""List the entries that look alike, or like a built-in bot or the author's solution.

Names, layout, comments, the order of statements and starter code don't count. It changes nothing:
read the two sources before you conclude, as short programs are alike by themselves.
"""

import json
from argparse import ArgumentParser, Namespace

from kletka.cli.contests import opening
from kletka.text import printable
from kletka.translation import gettext as _

IS_FILTER = True


def configure(parser: ArgumentParser) -> None:
    opening.add_folder(parser)
    parser.add_argument("--json", action="store_true", help=_("print the pairs as JSON"))


def run(args: Namespace) -> int:
    with opening.opened(args.folder):
        from kletka.contest.similarity.pairs import similar_pairs
        from kletka.report.table import aligned

        pairs = similar_pairs()
        if args.json:
            found = [
                {"problem": p.problem, "a": p.a.name, "b": p.b.name, "share": p.share}
                | {"entries": [p.a.entry, p.b.entry]}
                for p in pairs
            ]
            print(json.dumps({"pairs": found}))
        elif pairs:
            rows = [[_("In common"), _("problem").capitalize(), _("Nick"), "#", _("Like"), "#"]]
            for pair in pairs:
                sides = (cell for s in (pair.a, pair.b) for cell in (s.name, str(s.entry or "")))
                rows.append([f"{pair.share:.0%}", pair.problem, *sides])
            print(printable("\n".join(aligned(rows, left={1, 2, 4}))))
        else:
            opening.say(_("No entries look alike."))
    return 0
