"""What DOMjudge keeps in files of its own, which a package that comes from a contest often has."""

import re
from pathlib import Path

from kletka.judge.package.fields import SIZE_LIMIT, Fields, read_utf8
from kletka.text import read_text

_SETTING = re.compile(r"""(?m)^[ \t]*([\w-]+)\s*=[^\S\n]*(?:"([^"]*)"|'([^']*)'|([^;\n]*))""")


def read_ini(folder: Path) -> Fields:
    path = folder / "domjudge-problem.ini"
    text = re.sub(r"\r\n?", "\n", read_text(str(path), SIZE_LIMIT)) if path.is_file() else ""
    values = {key.lower(): "".join(quoted).strip() for key, *quoted in _SETTING.findall(text)}
    return Fields(path, {key: value for key, value in values.items() if value})


def time_limit(ini: Fields, most: float) -> float | None:
    path = ini.path.with_name(".timelimit")
    if path.is_file() and (words := read_utf8(path, SIZE_LIMIT).split()):
        ini = Fields(path, {"timelimit": words[0]})
    return ini.number("timelimit", 0, most) or None


def comparison(ini: Fields) -> tuple[str, tuple[str, ...]]:
    """The name of the script that checks an output, or nothing for the default one; its flags."""
    script, flags = ini.text("special_compare", "compare"), ini.words("special_compare_args")
    if script == "float":  # it came with DOMjudge, and this was its precision
        return "", flags or ("float_tolerance", "1e-7")
    return "" if script == "compare" else script, flags
