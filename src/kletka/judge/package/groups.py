"""How a package's tests are grouped, and the rules by which each group gets its result."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kletka.judge.package.cases import Case, Folder
from kletka.judge.package.fields import Fields
from kletka.judge.package.settings import Settings

VERDICT_MODES = ("worst_error", "no_errors", "first_error", "always_accept")
SCORE_MODES = ("sum", "avg", "min", "max")

_GRADER_FLAGS = (*VERDICT_MODES, *SCORE_MODES, "ignore_sample", "accept_if_any_accepted")
_GRADER_KEYS = ("on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range")
_POINTS_KEYS = {  # the draft's names, under `scoring`, with the later ones
    "score": "max_score",
    "aggregation": "score_aggregation",
    "require-pass": "require_pass",
}
_OTHER_KEYS = (
    *("args", "full_feedback", "hint", "description", "static_validation"),
    *(
        f"{side}_{program}_{word}"
        for side in ("input", "output", "answer")
        for program in ("validator", "visualizer")
        for word in ("flags", "args")
    ),
)


@dataclass(frozen=True)
class GraderRules:
    """Of the legacy format, where a group inherits them. By default, every test must pass."""

    on_reject: str = "break"
    is_custom: bool = False
    flags: tuple[str, ...] = ()
    accept_score: float = 1
    reject_score: float = 0
    range: tuple[float, float] = (-math.inf, math.inf)


@dataclass(frozen=True)
class PointRules:
    """Of a scored problem in the later versions. Infinity is `unbounded`."""

    aggregation: str
    max_score: float
    max_case_score: float
    required: tuple[str, ...] = ()


@dataclass(frozen=True)
class Group:
    name: str  # the top one, of the samples and the hidden tests, has none
    members: tuple["Case | Group", ...]
    rules: GraderRules | PointRules

    def walk(self) -> Iterator["Case | Group"]:
        """All that it holds at any depth, each group after its own members, and then itself."""
        for member in self.members:
            yield from member.walk() if isinstance(member, Group) else [member]
        yield self


def read_groups(tests: Folder, settings: Settings) -> Group:
    files = [folder.fields for folder in tests.folders()]
    # The draft's early packages have the legacy keys.
    has_grader_keys = any(key in fields.values for fields in files for key in _GRADER_KEYS)
    has_points = settings.is_scoring and not settings.is_legacy and not has_grader_keys
    if settings.is_scoring:  # where a misspelt key would change the scores in silence
        own = ("scoring", *_POINTS_KEYS.values()) if has_points else _GRADER_KEYS
        for fields in files:
            fields.allow_only((*own, *_OTHER_KEYS))
    return _top_with_points(tests, settings) if has_points else _graded(tests, GraderRules())


def _graded(folder: Folder, rules: GraderRules) -> Group:
    fields = folder.fields
    grader = fields.choice("grading", ("default", "custom"), "")
    rules = replace(
        rules,
        on_reject=fields.choice("on_reject", ("break", "continue"), rules.on_reject),
        is_custom=grader == "custom" if grader else rules.is_custom,
        flags=fields.words("grader_flags") if "grader_flags" in fields.values else rules.flags,
        accept_score=fields.decimal("accept_score", rules.accept_score),
        reject_score=fields.decimal("reject_score", rules.reject_score),
        range=fields.interval("range") or rules.range,
    )
    if "grader_flags" in fields.values and not rules.is_custom:
        for flag in set(rules.flags).difference(_GRADER_FLAGS):
            fields.refuse("grader_flags", f"the default grader has no flag {flag!r}")
    members = (_graded(m, rules) if isinstance(m, Folder) else m for m in folder.members)
    return Group(folder.name, tuple(members), rules)


def _top_with_points(tests: Folder, settings: Settings) -> Group:
    groups, earlier = [], set[str]()
    for folder in tests.members:
        assert isinstance(folder, Folder)
        if folder.name == "sample":
            groups.append(Group(folder.name, (*folder.cases(),), PointRules("pass-fail", 0, 0)))
            earlier.update(member.name for member in groups[-1].walk())
        else:
            groups.append(_with_points(folder, 100, settings, earlier))
    return Group("", tuple(groups), PointRules("sum", math.inf, 0))


def _with_points(folder: Folder, share: float, settings: Settings, earlier: set[str]) -> Group:
    """`share` is its maximum unless it states one. `earlier` is all that is judged before it."""
    fields = _points(folder.fields)
    default = "sum" if folder.name == "secret" else "pass-fail"
    aggregation = fields.choice("score_aggregation", ("pass-fail", "sum", "min"), default)
    most = stated if (stated := _max_score(folder)) is not None else share
    if aggregation == "pass-fail" and most == math.inf:
        fields.refuse("max_score", "a pass-fail group needs a number here")
    required = fields.words("require_pass")
    for name in set(required) - earlier:
        fields.refuse("require_pass", f"{name} is no earlier group; name one as secret/NAME")

    members = list(_members(folder, settings))
    maxima = [_max_score(member) if isinstance(member, Folder) else None for member in members]
    share = most
    if aggregation == "sum" and most < math.inf:
        if (left := most - sum(filter(None, maxima))) < -1e-9:
            fields.refuse("max_score", f"its groups add up to {most - left:g}, over {most:g}")
        share = max(left, 0) / max(maxima.count(None), 1)
    done: list[Case | Group] = []
    for member in members:
        done.append(
            _with_points(member, share, settings, earlier) if isinstance(member, Folder) else member
        )
        earlier.add(member.name)
    return Group(folder.name, tuple(done), PointRules(aggregation, most, share, required))


def _members(folder: Folder, settings: Settings) -> Iterator[Case | Folder]:
    """After the draft, a folder is a group only if it has a YAML file."""
    for member in folder.members:
        if isinstance(member, Case) or settings.is_draft or member.fields.path.exists():
            yield member
        else:
            yield from _members(member, settings)


def _points(fields: Fields) -> Fields:
    draft = fields.section("scoring")
    draft.allow_only(_POINTS_KEYS)
    renamed = {_POINTS_KEYS[key]: value for key, value in draft.values.items()}
    return replace(fields, values={**renamed, **fields.values})


def _max_score(folder: Folder) -> float | None:
    fields = _points(folder.fields)
    if "max_score" not in fields.values:
        return None
    most = math.inf if fields.text("max_score") == "unbounded" else fields.decimal("max_score", 0)
    if most < 0:
        fields.refuse("max_score", "expected a number from 0 up, or `unbounded`")
    return most
