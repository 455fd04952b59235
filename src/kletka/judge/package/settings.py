"""What problem.yaml and kletka.yaml say, in any version of the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.package import domjudge
from kletka.judge.package.fields import Fields, read_fields
from kletka.languages.table import all_languages
from kletka.sandbox.policy import COMPILE_MEMORY, COMPILE_SECONDS, KB, MB

MOST_SECONDS = 3600

_LEGACY = ("legacy", "legacy-icpc")
_VERSIONS = (*_LEGACY, "2023-07-draft", "2023-07", "2025-09-draft", "2025-09", "draft")
_KEYS = (
    *("problem_format_version", "type", "name", "uuid", "version", "author", "credits", "source"),
    *("source_url", "license", "rights_owner", "embargo_until", "limits", "keywords", "languages"),
    *("validation", "validator_flags", "grading", "scoring", "allow_file_writing", "constants"),
)
_LIMITS = (
    *("time_limit", "time_multiplier", "time_multipliers", "time_safety_margin", "time_resolution"),
    *("memory", "output", "code", "compilation_time", "compilation_memory", "validation_time"),
    *("validation_memory", "validation_output", "validation_passes"),
)
_TYPES = ("pass-fail", "scoring", "interactive", "multi-pass")
_FILE_KEYS = ("input_file", "output_file")
_MOST_MB = 1 << 20


@dataclass(frozen=True)
class Limits:
    """In seconds and bytes."""

    time: float | None
    time_multiplier: float
    time_margin: float  # a solution that is meant to be too slow should take this many limits
    time_resolution: float
    memory: int
    output: int
    code: int
    compilation_time: float
    compilation_memory: int
    validation_time: float
    validation_memory: int
    validation_output: int


@dataclass(frozen=True)
class Settings:
    is_legacy: bool
    is_draft: bool
    is_scoring: bool
    minimizes: bool  # a lower score is better
    is_interactive: bool
    passes: int  # the most that a test may take
    titles: Mapping[str, str]  # by language
    limits: Limits
    languages: tuple[str, ...]  # the format's codes, or "all"
    validation: str  # "default" or "custom" in the legacy format, which alone has the key
    domjudge_validator: str  # the name of a script, which the package may lack
    validator_flags: tuple[str, ...]
    allows_writing: bool
    constants: Mapping[bytes, bytes]
    input_file: str | None
    output_file: str | None

    @property
    def file_names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.input_file, self.output_file)))

    def expand(self, content: bytes) -> bytes:
        """Puts each constant's value in the place of its `{{name}}`."""
        return re.sub(rb"\{\{([\w.]+)\}\}", lambda m: self.constants.get(m[1], m[0]), content)


def read_settings(folder: Path) -> Settings:
    fields = read_fields(folder / "problem.yaml")
    for key in _FILE_KEYS:
        if key in fields.values:
            fields.refuse(key, "this belongs in kletka.yaml, beside problem.yaml")
    version = fields.text("problem_format_version", "legacy")
    if version not in _VERSIONS:
        fields.refuse("problem_format_version", f"kletka reads {', '.join(_VERSIONS)}")
    fields.allow_only(_KEYS)
    is_legacy, ini, limits = version in _LEGACY, domjudge.read_ini(folder), fields.section("limits")
    validation = (fields.words("validation") or ("default" if is_legacy else "",))[0]
    if validation not in ("default", "custom", ""):
        fields.refuse("validation", f"expected default or custom, not {validation!r}")
    types, (script, script_flags) = _types(fields), domjudge.comparison(ini)
    if ini.text("special_run", "run") != "run" and "interactive" not in types:
        ini.refuse("special_run", "kletka can't run this; is it `validation: custom interactive`?")
    input_file, output_file = _file_names(read_fields(folder / "kletka.yaml"))
    if "interactive" in types and (input_file or output_file):
        raise InputError(f"{folder / 'kletka.yaml'}: an interactive problem has no files to name")
    aim = fields.section("grading" if "grading" in fields.values else "scoring")
    passes = int(limits.number("validation_passes", 2, 1000))
    return Settings(
        is_legacy=is_legacy,
        is_draft=version.startswith("2023"),
        is_scoring="scoring" in types,
        minimizes=aim.choice("objective", ("max", "min"), "max") == "min",
        is_interactive="interactive" in types,
        passes=max(passes, 2) if "multi-pass" in types else 1,
        titles=_titles(fields) or _titles(ini),
        limits=_limits(limits, ini, is_legacy),
        languages=_languages(fields),
        validation=validation,
        domjudge_validator=script,
        validator_flags=fields.words("validator_flags") or script_flags,
        allows_writing=fields.flag("allow_file_writing", False),
        constants=_constants(fields.section("constants")),
        input_file=input_file,
        output_file=output_file,
    )


def _types(fields: Fields) -> set[str]:
    """The legacy format gives some of them after `validation: custom`."""
    types, more = set(fields.words("type")), set(fields.words("validation")[1:]) - {"score"}
    for key, words in (("type", types), ("validation", more)):
        for word in words.difference(_TYPES):
            fields.refuse(key, f"kletka judges {', '.join(_TYPES)} problems, and not {word} ones")
    if {"pass-fail", "scoring"} <= types:
        fields.refuse("type", "a problem is either pass-fail or scoring")
    return types | more


def _titles(fields: Fields) -> dict[str, str]:
    if isinstance(fields.values.get("name"), dict):
        names = fields.section("name")
        return {language: names.text(language) for language in names.values}
    return {"en": fields.text("name")} if "name" in fields.values else {}


def _limits(limits: Fields, ini: Fields, is_legacy: bool) -> Limits:
    def size(key: str, default: int, unit: int = MB) -> int:
        return int(limits.number(key, default, _MOST_MB) * unit)

    limits.allow_only(_LIMITS)
    multiplier = limits.number("time_multiplier", 5 if is_legacy else 2, 1000)
    margin = limits.number("time_safety_margin", 2 if is_legacy else 1.5, 1000)
    multipliers = limits.section("time_multipliers")
    multipliers.allow_only(("ac_to_time_limit", "time_limit_to_tle"))
    return Limits(
        limits.number("time_limit", 0, MOST_SECONDS) or domjudge.time_limit(ini, MOST_SECONDS),
        multipliers.number("ac_to_time_limit", multiplier, 1000),
        max(multipliers.number("time_limit_to_tle", margin, 1000), 1),
        limits.number("time_resolution", 1, MOST_SECONDS),
        size("memory", 1024),
        size("output", 8),
        size("code", 128, KB),
        limits.number("compilation_time", COMPILE_SECONDS, MOST_SECONDS),
        max(size("compilation_memory", 0), COMPILE_MEMORY),
        limits.number("validation_time", 60, MOST_SECONDS),
        max(size("validation_memory", 0), 2048 * MB),
        size("validation_output", 8),
    )


def _languages(fields: Fields) -> tuple[str, ...]:
    codes, ours = fields.words("languages") or ("all",), [it.code for it in all_languages()]
    if {"all", *ours}.isdisjoint(codes):
        known = ", ".join(dict.fromkeys(ours))
        fields.refuse("languages", f"kletka judges {known}, not {', '.join(codes)}")
    return codes


def _constants(constants: Fields) -> dict[bytes, bytes]:
    found = {}
    for name, value in constants.values.items():
        plain = Fields(constants.path, {"value": value}, f"constants.{name}.")
        variants = constants.section(name) if isinstance(value, dict) else plain
        found[name] = variants.text("value")
        found |= {f"{name}.{variant}": variants.text(variant) for variant in variants.values}
    return {name.encode(): value.encode() for name, value in found.items()}


def _file_names(fields: Fields) -> tuple[str | None, str | None]:
    fields.allow_only(_FILE_KEYS)
    read, written = names = [fields.text(key) for key in _FILE_KEYS]
    for key, name in zip(_FILE_KEYS, names, strict=True):
        if name and not re.fullmatch(r"\w[\w.-]{0,99}", name, re.ASCII):
            fields.refuse(key, f"expected a plain name such as input.txt, not {name!r}")
    if read and read.lower() == written.lower():
        raise InputError(f"{fields.path}: the input and the output need different names")
    return read or None, written or None
