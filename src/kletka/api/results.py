"""A played tournament, its standings and its games. Each prints as text, or draws itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from pathlib import Path

from kletka.arena.standings import Standing, Standings, standings
from kletka.arena.store import open_store
from kletka.game.outcome import Record
from kletka.game.viewer import Viewer
from kletka.report import games, table
from kletka.report.html import render_game


class Table(list[Standing]):
    """The rows have the fields of `kletka tournament --json`."""

    def __init__(self, result: Standings) -> None:
        super().__init__(result.rows)
        self._result = result

    def __repr__(self) -> str:
        return "\n".join(table.standings_table(self._result))

    def _repr_html_(self) -> str:
        header, *rows = table.standings_cells(self._result)
        return f"<table>{_row('th', header)}{''.join(_row('td', row) for row in rows)}</table>"


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


@dataclass(frozen=True)
class PlayedGame:
    """The fields are those of `kletka games`."""

    game: int
    first: str
    second: str
    winner: str | None
    reason: str
    detail: str
    moves: list[str] = field(repr=False)
    output: list[str] = field(repr=False)
    _record: Record = field(repr=False)
    _results: "Results" = field(repr=False, compare=False)

    def __str__(self) -> str:
        return "\n".join(games.replay(self._results._viewer, self._record))

    def _repr_html_(self) -> str:
        """In a frame, so that its script and styles stay apart from the notebook's."""
        page = escape(render_game(self._results._viewer, self._record))
        style = "width: 100%; height: 42rem; border: 0"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


class Results:
    def __init__(self, folder: Path, viewer: Viewer) -> None:
        self.folder, self._viewer = folder, viewer

    @cached_property
    def standings(self) -> Table:
        with open_store(self.folder) as store:
            return Table(standings(store))

    @cached_property
    def games(self) -> list[PlayedGame]:
        return list(self._games())

    def _games(self) -> Iterator[PlayedGame]:
        shown = [name for name in PlayedGame.__annotations__ if not name.startswith("_")]
        with open_store(self.folder) as store:
            for record in store.records():
                line = games.as_json(self._viewer, record)
                yield PlayedGame(
                    **{name: line[name] for name in shown}, _record=record, _results=self
                )

    def __repr__(self) -> str:
        return repr(self.standings)

    def _repr_html_(self) -> str:
        return self.standings._repr_html_()
