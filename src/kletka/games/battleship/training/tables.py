"""The champion's tables, as flat arrays laid out like its structs, and as C++ text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kletka.errors import InputError

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

SLOTS, CELL_FEATURES, GAME_FEATURES, NEURONS = 65, 26, 13, 24
STYLE_NAMES = ("anywhere", "tight", "loosely packed", "along the shore", "inland")
STYLE_SIZE = 2 + SLOTS
GUNNER_PARTS = {
    "input": (CELL_FEATURES, NEURONS),
    "bias": (GAME_FEATURES, NEURONS),
    "output": (GAME_FEATURES, NEURONS),
    "direct": (GAME_FEATURES, CELL_FEATURES),
}
GUNNER_SIZE = sum(rows * columns for rows, columns in GUNNER_PARTS.values())


@dataclass(frozen=True)
class Tables:
    """Styles and gunner are in hundredths, as in the module."""

    layouts: tuple[tuple[int, str], ...]
    styles: Floats
    gunner: Floats


def gunner_parts(gunner: Floats) -> dict[str, Floats]:
    """Views of its four matrices."""
    parts, start = {}, 0
    for name, (rows, columns) in GUNNER_PARTS.items():
        parts[name] = gunner[start : start + rows * columns].reshape(rows, columns)
        start += rows * columns
    return parts


def read_tables(source: str) -> Tables:
    layouts = re.findall(r'{ *(\d+), *"(.*?)" *}', _body(source, "LAYOUTS"))
    return Tables(
        layouts=tuple((int(share), ships) for share, ships in layouts),
        styles=_numbers(source, "STYLES", len(STYLE_NAMES) * STYLE_SIZE).reshape(-1, STYLE_SIZE),
        gunner=_numbers(source, "GUNNER", GUNNER_SIZE),
    )


def write_tables(source: str, tables: Tables) -> str:
    for name, lines in (
        ("LAYOUTS", _layouts_lines(tables.layouts)),
        ("STYLES", _styles_lines(tables.styles)),
        ("GUNNER", _gunner_lines(tables.gunner)),
    ):
        source = write_table(source, name, lines)
    return source


def write_table(source: str, name: str, lines: Iterable[str]) -> str:
    start, end = _span(source, name)
    return source[:start] + "".join(f"  {line}\n" for line in lines) + source[end:]


def _span(source: str, name: str) -> tuple[int, int]:
    table = re.search(rf"^static const \w+ {name}\b.* = {{\n((?:  .*\n)*)}};", source, re.M)
    if table is None:
        raise InputError(f"no table {name}; start from `kletka battleship export champion`")
    return table.span(1)


def _body(source: str, name: str) -> str:
    return re.sub("//.*", "", source[slice(*_span(source, name))])


def _numbers(source: str, name: str, count: int) -> Floats:
    numbers = np.array(re.findall(r"-?\d+\.?\d*", _body(source, name)), dtype=np.float32)
    if len(numbers) != count:
        raise InputError(f"{name} has {len(numbers)} numbers; it needs {count}")
    return numbers


def _row(numbers: Floats) -> str:
    return ",".join(str(round(float(number))) for number in numbers)


def _layouts_lines(layouts: tuple[tuple[int, str], ...]) -> Iterable[str]:
    for start in range(0, len(layouts), 2):
        yield " ".join(f'{{{share},"{ships}"}},' for share, ships in layouts[start : start + 2])


def _styles_lines(styles: Floats) -> Iterable[str]:
    for name, style in zip(STYLE_NAMES, styles, strict=True):
        yield f"{{{_row(style[:2])}, {{  // {name}"
        for part in np.split(style[2:], [15, 25, 45]):
            yield f"{_row(part)},"
        yield "}},"


def _gunner_lines(gunner: Floats) -> Iterable[str]:
    for name, matrix in gunner_parts(gunner).items():
        yield f"{{  // {name}"
        yield from (f"{{{_row(row)}}}," for row in matrix)
        yield "},"
