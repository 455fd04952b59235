"""A board as text and as SVG, with row 1 at the bottom and a line of play numbered on it."""

from collections.abc import Sequence
from string import ascii_lowercase

from kletka.games.gomoku.formats.record import Move
from kletka.games.gomoku.rules import Cell

PITCH = 30
INK = ("#111", "#fff")


def text(size: int, moves: Sequence[Move], line: Sequence[Move]) -> str:
    marks = {move: "XO"[ply % 2] for ply, move in enumerate(moves)}
    marks |= {move: str(number) for number, move in enumerate(line, 1)}
    width = len(str(len(line))) + 1
    rows = [
        f"{y + 1:2}" + "".join(marks.get(Cell(x, y), ".").rjust(width) for x in range(size))
        for y in reversed(range(size))
    ]
    letters = "".join(letter.rjust(width) for letter in ascii_lowercase[:size])
    return "\n".join([*rows, f"  {letters}"])


def svg(size: int, moves: Sequence[Move], line: Sequence[Move], forbidden: Sequence[Cell]) -> str:
    side, far = PITCH * (size + 2), PITCH * (size + 0.5)
    near = PITCH * 1.5

    def centre(x: float, y: float) -> tuple[float, float]:
        return near + PITCH * x, far - PITCH * y

    def label(x: float, y: float, words: object, colour: str) -> str:
        left, top = centre(x, y)
        return f'<text x="{left}" y="{top}" dy=".35em" fill="{colour}">{words}</text>'

    parts = [f'<rect width="{side}" height="{side}" fill="#e3bf7a"/>']
    for i in range(size):
        at = near + PITCH * i
        parts.append(f'<path d="M{near} {at}H{far}M{at} {near}V{far}" stroke="#6b5530"/>')
        parts += [label(i, -1, ascii_lowercase[i], INK[0]), label(-1, i, i + 1, INK[0])]
    parts += [label(*cell, "✕", "#c00") for cell in forbidden]
    for ply, move in enumerate([*moves, *line]):
        if move is not None:
            left, top = centre(*move)
            parts.append(
                f'<circle cx="{left}" cy="{top}" r="13" fill="{INK[ply % 2]}" stroke="#111"/>'
            )
            if ply >= len(moves):
                parts.append(label(*move, ply - len(moves) + 1, INK[1 - ply % 2]))
            elif ply == len(moves) - 1:
                parts.append(label(*move, "•", "#c00"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" width="{side}"'
        f' font-family="sans-serif" font-size="13" text-anchor="middle">{"".join(parts)}</svg>'
    )
