"""Which compiler gets an entry."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from kletka.contest.problems import Problem
from kletka.contest.refusal import Refusal
from kletka.languages.language import Language
from kletka.languages.table import language_of_file, language_of_files


def choose_language(problem: Problem, named: Language | None, files: Collection[str]) -> Language:
    """The one that the entrant named, unless the files' suffixes show that it can't be right."""
    taken, values = problem.languages, {"number": problem.number, "list": problem.compilers}
    by_suffix = language_of_files(dict.fromkeys(files, b""))
    if named and _may_be_right(named, files, taken):
        choice = [named] if named in taken else []
    elif by_suffix:
        own = list(filter(by_suffix.takes, files))
        choice = [language for language in taken if _may_be_right(language, own, taken)]
    elif len(choice := taken) > 1:
        words = _("The file's name doesn't tell its language. Name one of these: %(list)s.")
        raise Refusal(words % values)
    if not choice:
        raise Refusal(_("Problem %(number)d takes only these compilers: %(list)s.") % values)
    return choice[0]


def _may_be_right(language: Language, files: Collection[str], taken: list[Language]) -> bool:
    codes = {found.code for name in files if (found := language_of_file(name))}
    # A C++ compiler will do for C, where there is no other.
    stands_in = language.is_cpp and codes == {"c"} and all(each.code != "c" for each in taken)
    return not codes or stands_in or any(map(language.takes, files))
