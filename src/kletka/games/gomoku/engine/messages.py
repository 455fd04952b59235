"""What the engine tells a manager of its search."""

from collections.abc import Iterable, Iterator

from kletka.games.gomoku.engine.player import Choice, Point
from kletka.games.gomoku.engine.scores import chance, plies_to_five


def points(line: Iterable[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in line)


def summary(choice: Choice, seconds: float) -> str:
    plies = plies_to_five(choice.score)
    verdict = (
        f"{'win' if choice.score > 0 else 'loss'} {plies}" if plies else f"score {choice.score}"
    )
    return f"MESSAGE depth {choice.depth} {verdict} nodes {choice.nodes} time {1000 * seconds:.0f}"


def details(choices: list[Choice], size: int, seconds: float) -> Iterator[str]:
    """The best moves as Yixin-Board draws them. It takes the first of two numbers for the row."""
    for rank, choice in enumerate(choices):
        plies = plies_to_five(choice.score)
        sign = "+" if choice.score > 0 else "-"
        yield f"INFO PV {rank}"
        yield f"INFO NUMPV {len(choices)}"
        yield f"INFO DEPTH {choice.depth}"
        yield f"INFO EVAL {f'{sign}M{plies}' if plies else choice.score}"
        yield f"INFO WINRATE {chance(choice.score):.4f}"
        yield f"INFO BESTLINE {points(choice.line)}"
        yield "INFO PV DONE"
        names = " ".join(f"{chr(ord('a') + column)}{size - row}" for row, column in choice.line)
        yield f"{summary(choice, seconds)} line {names}"
    yield f"MESSAGE REALTIME BEST {points(choices[0].line[:1])}"
    yield f"MESSAGE REALTIME VAL {choices[0].score}"
    yield f"MESSAGE REALTIME PV {points(choices[0].line)}"


def swap2(stones: int, added: tuple[Point, ...]) -> list[str]:
    """A decision as Yixin-Board reads it. If it is for white, the board asks for a move."""
    if len(added) > 1:
        numbered = enumerate(added, stones + 1)
        return [f"MESSAGE SWAP2 MOVE{number} {x} {y}" for number, (x, y) in numbered]
    return [f"MESSAGE SWAP2 SWAP{stones // 2} {'NO' if added else 'YES'}"]
