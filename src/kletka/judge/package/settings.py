"""What problem.yaml and kletka.yaml say, in any version of the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from kletka.errors import InputError
from kletka.judge.languages import Language
from kletka.judge.package.fields import Fields, read_fields
from kletka.sandbox.policy import COMPILE_MEMORY, COMPILE_SECONDS, KB, MB
from kletka.text import read_text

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
_FILE_KEYS = ("input_file", "output_file")
_MOST_MB = 1 << 20


@dataclass(frozen=True)
class Limits:
    """In seconds and bytes."""

    time: float | None
    time_multiplier: float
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
    titles: Mapping[str, str]  # by language
    limits: Limits
    languages: tuple[Language, ...]
    validation: str  # "default" or "custom" in the legacy format, which alone has the key
    validator_flags: tuple[str, ...]
    allows_writing: bool
    constants: Mapping[bytes, bytes]
    input_file: str | None
    output_file: str | None

    @property
    def names_files(self) -> bool:
        return bool(self.input_file or self.output_file)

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
    _require_pass_fail(fields)
    fields.allow_only(_KEYS)
    is_legacy = version in _LEGACY
    validation = (fields.words("validation") or ("default" * is_legacy,))[0]
    if validation not in ("default", "custom", ""):
        fields.refuse("validation", f"expected default or custom, not {validation!r}")
    return Settings(
        is_legacy,
        _titles(fields),
        _limits(fields.section("limits"), is_legacy),
        _languages(fields),
        validation,
        fields.words("validator_flags"),
        fields.flag("allow_file_writing", False),
        _constants(fields.section("constants")),
        *_file_names(read_fields(folder / "kletka.yaml")),
    )


def _require_pass_fail(fields: Fields) -> None:
    for key, kinds in (
        ("type", fields.words("type")),
        ("validation", fields.words("validation")[1:]),
    ):
        if lacking := [kind for kind in kinds if kind != "pass-fail"]:
            kind = " and ".join(lacking)
            fields.refuse(key, f"kletka doesn't judge {kind} problems, only pass-fail ones")


def _titles(fields: Fields) -> dict[str, str]:
    if isinstance(fields.values.get("name"), dict):
        names = fields.section("name")
        return {language: names.text(language) for language in names.values}
    return {"en": fields.text("name")} if "name" in fields.values else {}


def _limits(limits: Fields, is_legacy: bool) -> Limits:
    def size(key: str, default: int, unit: int = MB) -> int:
        return int(limits.number(key, default, _MOST_MB) * unit)

    limits.allow_only(_LIMITS)
    multiplier = limits.number("time_multiplier", 5 if is_legacy else 2, 1000)
    multipliers = limits.section("time_multipliers")
    multipliers.allow_only(("ac_to_time_limit", "time_limit_to_tle"))
    return Limits(
        limits.number("time_limit", 0, MOST_SECONDS) or _installed_time(limits.path.parent),
        multipliers.number("ac_to_time_limit", multiplier, 1000),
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


def _installed_time(folder: Path) -> float | None:
    """A legacy package that comes from a contest often has the limit in a file of DOMjudge's."""
    patterns = {".timelimit": r"(\S+)", "domjudge-problem.ini": r"(?m)^\s*timelimit\s*=\W*([\w.]+)"}
    for name, pattern in patterns.items():
        path = folder / name
        if path.is_file() and (found := re.search(pattern, read_text(str(path), 64 * KB))):
            return Fields(path, {"timelimit": found[1]}).number("timelimit", 0, MOST_SECONDS)
    return None


def _languages(fields: Fields) -> tuple[Language, ...]:
    codes = fields.words("languages") or ("all",)
    languages = tuple(language for language in Language if {language.code, "all"} & {*codes})
    if not languages:
        fields.refuse("languages", f"kletka judges c, cpp and python3, not {', '.join(codes)}")
    return languages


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
