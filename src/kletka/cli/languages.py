"""List the programming languages: which are installed here, and what to install for the rest.

A languages.toml adds more; docs/reference/languages.md says how.
"""

import json
from argparse import ArgumentParser, Namespace

from kletka.languages.installation import find_installation, how_to_install, is_installed
from kletka.languages.language import Language
from kletka.languages.table import all_languages
from kletka.text import printable
from kletka.translation import gettext as _


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--json",
        action="store_true",
        help='{"languages": [{"key", "name", "suffixes", "installed", "install"}]}',
    )


def run(args: Namespace) -> int:
    if args.json:
        print(json.dumps({"languages": list(map(_as_json, all_languages()))}))
        return 0
    rows = [(it.key, it.name, " ".join(it.suffixes[:3]), _state(it)) for it in all_languages()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(printable("  ".join(map(str.ljust, row, widths)).rstrip()))
    return 0


def _as_json(language: Language) -> dict[str, object]:
    installed = is_installed(language)
    return {
        "key": language.key,
        "name": language.name,
        "suffixes": language.suffixes,
        "installed": installed,
        "install": None if installed else how_to_install(language),
    }


def _state(language: Language) -> str:
    if not is_installed(language):
        return _("not installed: {command}").format(command=how_to_install(language))
    programs = list(find_installation(language).programs.values())
    return str(programs[-1]) if programs else ""
