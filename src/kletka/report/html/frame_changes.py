"""A game's frames, each as its changes from the one before. one-file/frames.js reads them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kletka.game.grid import Grid
from kletka.game.one_file.frames import Frame, grid_as_json

Fields = dict[str, Any]


def frame_changes(frames: Iterable[Frame]) -> Iterator[list[Fields]]:
    """For each of a frame's grids, the fields that changed.

    While a grid keeps its shape, `cells` stands in for `rows`. It gives, for each new text, the
    cells that have it, counted in reading order.
    """
    before: Frame = []
    for frame in frames:
        yield [_changes(before[i] if i < len(before) else None, new) for i, new in enumerate(frame)]
        before = frame


def _changes(old: Grid | None, new: Grid) -> Fields:
    changes = grid_as_json(new, old)
    if old and "rows" in changes and [*map(len, old.rows)] == [*map(len, new.rows)]:
        changes["cells"] = _changed_cells(old.rows, changes.pop("rows"))
    return changes


def _changed_cells(old: Sequence[Sequence[str]], new: Sequence[Sequence[str]]) -> Fields:
    cells: dict[str, list[int]] = {}
    start = 0
    for old_row, row in zip(old, new, strict=True):
        if row != old_row:
            for column, text in enumerate(row):
                if text != old_row[column]:
                    cells.setdefault(text, []).append(start + column)
        start += len(row)
    return cells
