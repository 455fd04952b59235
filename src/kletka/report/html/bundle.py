"""Joins JavaScript modules into one script, since a page in one file has nothing to import from.

The modules keep to `import { a, b } from "./path.js";` and to `export` before a declaration.
A path that begins with `/static/` is in the report's own folder, as it is under `kletka play`.
"""

import re
from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def bundle(entry: Path) -> str:
    scopes: dict[Path, str] = {}

    def scope_of(path: Path) -> str:
        if path not in scopes:
            source = path.read_text("utf-8")
            exports = ", ".join(name for _, name in _EXPORT.findall(source))
            body = _IMPORT.sub(
                lambda line: f"const {line[1]} = {scope_of(_imported(path, line[2]))};",
                _EXPORT.sub(r"\1", source),
            )
            scopes[path] = f"(() => {{\n{body}return {{ {exports} }};\n}})()"
        return f"module{list(scopes).index(path)}"

    scope_of(entry)
    return "".join(f"const module{i} = {scope};\n" for i, scope in enumerate(scopes.values()))


def _imported(importer: Path, name: str) -> Path:
    folder = STATIC if name.startswith("/static/") else importer.parent
    return (folder / name.removeprefix("/static/")).resolve()
