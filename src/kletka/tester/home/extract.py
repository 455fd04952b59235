"""Takes from kletka's sources the definitions that some names need, and no others.

So a referee comes without the sandbox that its modules also import. A module's functions, classes
and constants are kept or dropped whole, and annotations count for nothing. An import of a module,
rather than of a name in it, takes all of that module.
"""

import __future__

import ast
import copy
import dis
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from types import CodeType
from typing import NamedTuple

_ROOT = Path(__file__).parents[3]
_LOADS = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
_READ_IN_ANNOTATIONS = ("KW_ONLY", "ClassVar", "InitVar")  # by `dataclass`


class _Statement(NamedTuple):
    node: ast.stmt  # an import has one name
    text: str
    defines: frozenset[str]


def extract(wanted: Iterable[str], replaced: Mapping[str, str]) -> dict[str, str]:
    """Sources by module, for names such as `kletka.text.printable` and for whole modules.

    `replaced` has names, each with the module whose definition is to take its place.
    """
    kept: dict[str, dict[int, str]] = {}
    waiting, seen = list(wanted), set()
    while waiting:
        if (target := waiting.pop()) in seen:
            continue
        seen.add(target)
        if _path(target):
            kept.setdefault(target, {})
            waiting += [f"{target}.{name}" for each in _parsed(target) for name in each.defines]
            continue
        module, _, name = target.rpartition(".")
        own = kept.setdefault(module, {})
        waiting += [f"{module}.{each}" for each in _READ_IN_ANNOTATIONS]
        for number, statement in enumerate(_parsed(module)):
            if name in statement.defines and target in replaced:
                own[number] = f"from {replaced[target]} import {name}"
                waiting.append(f"{replaced[target]}.{name}")
            elif name in statement.defines:
                own[number] = statement.text
                waiting += _needs(module, statement.node)
    packages = {module.rsplit(".", up)[0] for module in kept for up in range(module.count(".") + 1)}
    return {module: _joined(kept.get(module, {})) for module in sorted(packages)}


def _joined(statements: Mapping[int, str]) -> str:
    texts = (statements[number] for number in sorted(statements))
    return "\n".join(["from __future__ import annotations", *texts, ""])


def _path(module: str) -> Path | None:
    """Letter case counts, even on a disk where it doesn't."""
    place = _ROOT.joinpath(*module.split("."))
    files = (place / "__init__.py", place.with_suffix(".py")) if module.islower() else ()
    return next(filter(Path.is_file, files), None)


@cache
def _parsed(module: str) -> list[_Statement]:
    if (path := _path(module)) is None:
        raise ModuleNotFoundError(module)
    source = path.read_text("utf-8")
    lines, statements = source.split("\n"), []
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                single = copy.copy(node)
                single.names = [alias]
                statements.append(_Statement(single, ast.unparse(single), frozenset(_bound(alias))))
        else:
            first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
            text = "\n".join(lines[first - 1 : node.end_lineno])
            statements.append(_Statement(node, text, frozenset(_bound(node))))
    return statements


def _bound(node: ast.AST) -> Iterator[str]:
    """The module's names that it sets or changes."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.alias(name=name, asname=other_name):
            yield other_name or name.partition(".")[0]
        case ast.Name(id=name, ctx=ast.Store()):
            yield name
        case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
            yield name
        case ast.comprehension():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _bound(child)


def _needs(module: str, node: ast.stmt) -> list[str]:
    if not isinstance(node, ast.Import | ast.ImportFrom):
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([node], []), module, "exec", flags)
        return [f"{module}.{name}" for name in _loaded(code)]
    name = _imported(node)
    package = name.partition(".")[0]
    if package != "kletka" and package not in sys.stdlib_module_names:
        raise ImportError(f"{module} needs {package}, which a home tester can't have")
    return [name] if package == "kletka" else []


def _imported(node: ast.Import | ast.ImportFrom) -> str:
    name = node.names[0].name
    return f"{node.module}.{name}" if isinstance(node, ast.ImportFrom) else name


def _loaded(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname in _LOADS)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _loaded(constant)
