"""One stored Battleship game, as JSON and for the terminal."""

import textwrap
from collections.abc import Iterator
from itertools import groupby

from kletka.game.outcome import Record
from kletka.game.viewer import Viewer
from kletka.games.battleship.grid import draw_grid
from kletka.games.battleship.rules import CELLS, MISS, SIZE, cell_name, fleet_flaw
from kletka.games.battleship.transcript import NO_FIELD, Shot, Transcript
from kletka.messages import Phrase
from kletka.translation import gettext as _

_TITLE = Phrase("battleship", "Battleship")


class BattleshipViewer(Viewer):
    package = __package__

    def title(self, language: str) -> str:
        return _TITLE().text(language)

    def as_json(self, record: Record) -> dict[str, object]:
        transcript = Transcript.unpack(record.outcome.transcript)
        return {
            "moves": [f"{cell_name(shot.cell)} {shot.answer}" for shot in transcript.shots()],
            "fleets": [
                None if field == NO_FIELD else [field[i : i + SIZE] for i in range(0, CELLS, SIZE)]
                for field in transcript.fields
            ],
        }

    def has_moves(self, transcript: bytes) -> bool:
        return bool(Transcript.unpack(transcript).cells)

    def draw(self, record: Record, upto: int | None = None) -> Iterator[str]:
        transcript = Transcript.unpack(record.outcome.transcript)
        shots = list(transcript.shots())[:upto]
        seas = [
            [
                _("{bot}'s fleet").format(bot=name),
                *_draw_sea(field, [shot for shot in shots if shot.player != side]),
            ]
            for side, (name, field) in enumerate(
                zip(record.players, transcript.fields, strict=True)
            )
        ]
        yield from (f"{left:<38}{right}".rstrip() for left, right in zip(*seas, strict=True))
        yield _("# deck   X deck that was hit   o miss   [ ] last shot, or a cell at fault")
        if shots:
            yield ""
            yield _("Shots, with each player's own count (p miss, w wounded, k killed):")
        yield from _list_shots(record, shots)


VIEWER = BattleshipViewer()


def _draw_sea(field: str, incoming: list[Shot]) -> list[str]:
    if field == NO_FIELD:
        return [_("  (not set)"), *[""] * SIZE]
    if flaw := fleet_flaw(field):
        return draw_grid(field, flaw.cells)
    cells = list(field)
    for shot in incoming:
        cells[shot.cell] = "o" if shot.answer == MISS else "X"
    return draw_grid("".join(cells), [shot.cell for shot in incoming[-1:]])


def _list_shots(record: Record, shots: list[Shot]) -> Iterator[str]:
    """One line a round: the first player's turn on the left, the second's on the right."""
    fired, turns = [0, 0], []
    for player, volley in groupby(shots, lambda shot: shot.player):
        spelled = [f"{cell_name(shot.cell)}:{shot.answer}" for shot in volley]
        lines = textwrap.wrap(" ".join(spelled), 31)
        turns.append([f"{fired[player] + 1:>3}. {lines[0]}", *(f"     {s}" for s in lines[1:])])
        fired[player] += len(spelled)
    if turns:
        yield f"{record.players[0]:<38}{record.players[1]}"
    for left, right in zip(turns[::2], [*turns[1::2], []], strict=False):
        for i in range(max(len(left), len(right))):
            yield f"{''.join(left[i : i + 1]):<38}{''.join(right[i : i + 1])}".rstrip()
