"""The author's own solutions, right and wrong, and what each is expected to get."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from kletka.judge.package.fields import Fields, read_fields
from kletka.judge.package.problem import Problem
from kletka.judge.package.programs import programs_in
from kletka.judge.verdicts import Verdict
from kletka.languages.installation import how_to_install, is_installed
from kletka.languages.language import Language
from kletka.languages.sources import Files, as_source
from kletka.languages.table import find_language, language_of_files

AC, WA, TLE, RTE = Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.RTE
ANY = frozenset((AC, WA, TLE, RTE))

_RULE_KEYS = ("permitted", "required", "score", "message", "use_for_time_limit")
_OTHER_KEYS = ("language", "entrypoint", "authors", "model_solution")
_DOMJUDGE_NOTE = re.compile(rb"@EXPECTED_RESULTS@:([A-Z, _-]+)")
_DOMJUDGE_VERDICTS = {
    **dict.fromkeys(("CORRECT", "ACCEPTED"), AC),
    **dict.fromkeys(("WRONG-ANSWER", "NO-OUTPUT"), WA),
    **dict.fromkeys(("TIMELIMIT", "TIME-LIMIT-EXCEEDED"), TLE),
    **dict.fromkeys(("RUN-ERROR", "RUN-TIME-ERROR", "OUTPUT-LIMIT"), RTE),
    "COMPILER-ERROR": Verdict.CE,
}


@dataclass(frozen=True)
class Rule:
    """One demand on a submission, in the format's four verdicts."""

    permitted: frozenset[Verdict] = ANY  # on every test
    required: frozenset[Verdict] = ANY  # on some test
    overall: frozenset[Verdict] = frozenset()  # if any, the judgement's verdict is one of them
    tests: str = ""  # a pattern for the tests or groups that it is about; none means all
    score: tuple[float, float] | None = None
    is_partial: bool = False  # its score is not the best
    message: str = ""  # in what the validator says of some test
    is_timed: bool = True  # it may bound the time limit

    def covers(self, test: str) -> bool:
        return not self.tests or matches(self.tests, test)

    @property
    def is_lower_bound(self) -> bool:
        return self.is_timed and TLE not in self.permitted

    @property
    def is_upper_bound(self) -> bool:
        return self.is_timed and self.required == {TLE}


def _rule(permitted: str, required: str, *, is_timed: bool = True) -> Rule:
    def verdicts(words: str) -> frozenset[Verdict]:
        return frozenset(map(Verdict, words.split())) or ANY

    return Rule(verdicts(permitted), verdicts(required), is_timed=is_timed)


_FOLDERS = {
    "accepted": _rule("AC", ""),
    "rejected": _rule("", "WA TLE RTE"),
    "wrong_answer": _rule("AC WA", "WA"),
    "time_limit_exceeded": _rule("AC TLE", "TLE"),
    "run_time_error": _rule("AC RTE", "RTE"),
    "brute_force": _rule("AC TLE RTE", "TLE RTE"),
    "partially_accepted": Rule(is_partial=True),
}
_LEGACY_FOLDERS = {
    "accepted": _FOLDERS["accepted"],
    "wrong_answer": _rule("AC WA", "WA", is_timed=False),
    "time_limit_exceeded": _rule("AC WA TLE", "TLE"),
    "run_time_error": _rule("", "RTE"),
    "partially_accepted": Rule(overall=frozenset((AC,)), is_partial=True),
}


@dataclass(frozen=True)
class Submission:
    name: str  # its path in `submissions`
    file_name: str
    source: bytes  # one file, or a zip of several
    language: Language | str  # what to call it, if we can't run it
    rules: tuple[Rule, ...]
    main: str = ""  # the file to start in, if the author names one


def read_submissions(problem: Problem) -> list[Submission]:
    root = problem.folder / "submissions"
    notes = read_fields(root / "submissions.yaml")
    paths = (path for folder in programs_in(root) for path in programs_in(folder))
    return [_submission(problem, path, notes) for path in paths]


def matches(pattern: str, path: str, *, or_parent: bool = True) -> bool:
    """`*` stays within one name, and `a.{py,cpp}` is either."""
    signs = {"*": "[^/]*", "{": "(?:", ",": "|", "}": ")", " ": ""}
    regex = "".join(signs.get(sign, re.escape(sign)) for sign in re.sub(r"\*+", "*", pattern))
    return bool(re.fullmatch(f"(?:{regex})(?:/.*)?" if or_parent else regex, path))


def _submission(problem: Problem, path: Path, notes: Fields) -> Submission:
    folder, files = path.parent.name, problem.program(path)
    name = f"{folder}/{path.name}"
    file_name, source = as_source(path.name, files)
    own = [notes.section(key) for key in _patterns(notes) if matches(key, name)]
    code, main = (
        next((fields.text(key) for fields in own if key in fields.values), "")
        for key in ("language", "entrypoint")
    )

    default = (_LEGACY_FOLDERS if problem.settings.is_legacy else _FOLDERS).get(folder)
    if default is None and (note := _DOMJUDGE_NOTE.search(source)):
        words = re.findall(r"[A-Z-]+", note[1].decode().replace("_", "-"))
        default = Rule(overall=frozenset(filter(None, map(_DOMJUDGE_VERDICTS.get, words))))
    # The folder's own name changes its default; any other pattern adds to it.
    rules = [*_rules(notes.section(folder), default or Rule())]
    for fields in own:
        rules += _rules(fields, Rule()) if fields.prefix != f"{folder}." else ()
    demands = tuple(
        rule for rule in rules if rule != Rule(tests=rule.tests, is_timed=rule.is_timed)
    )
    return Submission(name, Path(file_name).name, source, _language(code, files), demands, main)


def _language(code: str, files: Files) -> Language | str:
    language = find_language(code) if code else language_of_files(files)
    if language is None:
        suffixes = ", ".join(sorted({Path(name).suffix or name for name in files}))
        return f"in {code}" if code else f"in no one language that kletka has ({suffixes})"
    if not is_installed(language):
        return f"in {language.name}, which isn't installed: {how_to_install(language)}"
    return language


def _patterns(fields: Fields) -> Iterator[str]:
    for key in fields.values:
        if key not in (*_RULE_KEYS, *_OTHER_KEYS):
            if not re.fullmatch(r"(?:[^{}]|\{[^{}]*\})*", key):
                fields.refuse(key, "its braces don't pair up, or they nest")
            yield key


def _rules(fields: Fields, default: Rule) -> Iterator[Rule]:
    yield from _changed(default, fields)
    for pattern in _patterns(fields):
        if not isinstance(fields.values[pattern], dict):
            fields.allow_only((*_RULE_KEYS, *_OTHER_KEYS, *(set(fields.values) - {pattern})))
        (inner := fields.section(pattern)).allow_only(_RULE_KEYS)
        yield from _changed(Rule(tests=pattern), inner)


def _changed(rule: Rule, fields: Fields) -> Iterator[Rule]:
    use = fields.choice("use_for_time_limit", ("true", "false", "lower", "upper"), "")
    yield replace(
        rule,
        permitted=_verdicts(fields, "permitted") or rule.permitted,
        required=_verdicts(fields, "required") or rule.required,
        score=fields.interval("score"),
        message=fields.text("message"),
        is_timed=use == "true" if use else rule.is_timed,
    )
    if use == "lower":
        yield Rule(permitted=ANY - {TLE}, tests=rule.tests)
    elif use == "upper":
        yield Rule(required=frozenset((TLE,)), tests=rule.tests)


def _verdicts(fields: Fields, key: str) -> frozenset[Verdict]:
    words = [word.upper().strip(",") for word in fields.words(key)]
    if not ANY.issuperset(words):
        fields.refuse(key, "expected a list of AC, WA, TLE and RTE")
    return frozenset(map(Verdict, words))
