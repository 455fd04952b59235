"""Review games: black's chance after each move, the mistakes, and the move that lost.

`??` marks a move after which the other side has a proved win, and `?` one that missed a proved win.
It works from the last move to the first, and Ctrl-C prints what is found so far.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from kletka.errors import InputError
from kletka.games.gomoku.analysis import check_options
from kletka.games.gomoku.commands.input import Batch, add_positions, add_rule, add_size
from kletka.games.gomoku.commands.solve import first_interrupt, seconds
from kletka.games.gomoku.commands.status import status_line
from kletka.games.gomoku.formats.movelist import name_of
from kletka.games.gomoku.main_line import read_game
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.review import Assessment, Mistake, Review
from kletka.translation import gettext as _

IS_FILTER = True


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_positions(parser, "GAME")
    add_rule(parser)
    add_size(parser)
    add(
        "--time", type=seconds, default=0.3, metavar="SECONDS",
        help=_("to solve each position, and again to estimate it (default: %(default)g)"),
    )  # fmt: skip
    add(
        "--puzzles", type=Path, metavar="FILE", help=_("write the positions of missed wins, as SGF")
    )
    add("--json", action="store_true", help=_("one JSON object a game"))


def run(args: Namespace) -> int:
    check_options(1, args.time, 1)
    batch, puzzles = Batch(args.position, args.size), list[Position]()
    if args.puzzles:
        _check_path(args.puzzles, batch.files)
    try:
        for place, text in batch:
            with first_interrupt() as interrupted, batch.carrying_on(place):
                game, given = read_game(place, text, args.rule, args.size)
                review = _reviewed(game, given, args.time, interrupted.is_set)
                puzzles += review.puzzles()
                print((_as_json if args.json else _in_words)(game, given, review))
            if interrupted.is_set():
                return 130
    finally:
        if args.puzzles and (puzzles or not sys.exception()):
            _write(puzzles, args.puzzles)
    return batch.status


def _reviewed(game: Position, given: int, time: float, stop: Callable[[], bool]) -> Review:
    review = Review(game, given, time, stop)
    with status_line() as show:
        for _step in review.run():
            show(
                _("{count} of {all} positions checked").format(
                    count=len(review.assessments), all=len(game.moves) - given + 1
                )
            )
    return review


def _check_path(path: Path, inputs: Sequence[str]) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(
            _("--puzzles {path}: name a file in a folder that exists").format(path=path)
        )
    if path.exists() and any(Path(each).exists() and path.samefile(each) for each in inputs):
        raise InputError(
            _("--puzzles {path}: that file has the games; name another").format(path=path)
        )


def _write(puzzles: list[Position], path: Path) -> None:
    if not puzzles:
        print(
            _("kletka: no missed win was found, so {path} is not written").format(path=path),
            file=sys.stderr,
        )
        return
    try:
        path.write_text("".join(f"{puzzle.sgf()}\n" for puzzle in puzzles), "utf-8")
    except OSError as error:
        raise InputError(f"--puzzles {path}: {error.strerror}") from error


def _rows(
    game: Position, given: int, review: Review
) -> Iterator[tuple[int, str, Assessment, Mistake | None]]:
    """Each move that was reached: its number, its name, and what it led to."""
    mistakes = {mistake.ply: mistake for mistake in review.mistakes()}
    for ply, move in enumerate(game.moves[given:], given):
        if assessment := review.assessments.get(ply + 1):
            yield ply + 1 - given, name_of(move), assessment, mistakes.get(ply)


def _in_words(game: Position, given: int, review: Review) -> str:
    lines = [f"{game.pos() or '-'} black's chance after each move"]
    for number, move, assessment, mistake in _rows(game, given, review):
        marked = f"{move} {mistake.mark}" if mistake else move
        advice = _advice(mistake) if mistake else ""
        lines.append(f"{number:>4}. {marked:<8}{_chance(assessment):<22}{advice}".rstrip())
    if losing := review.losing_move():
        lines.append(
            f"The losing move: {losing.ply + 1 - given}. {name_of(game.moves[losing.ply])}"
        )
    return "\n".join(lines)


def _chance(assessment: Assessment) -> str:
    if assessment.winner is not None:
        return f"proved win for {assessment.winner}"
    return "proved draw" if assessment.is_draw else f"{assessment.chance:.1%}"


def _advice(mistake: Mistake) -> str:
    if mistake.missed_a_foul:
        return "black's foul was not claimed"
    if mistake.missed_a_win:
        return f"better {name_of(mistake.better)}, which wins"
    if mistake.better:
        return f"better {mistake.better}, which was not refuted"
    return "no defence was found"


def _as_json(game: Position, given: int, review: Review) -> str:
    moves = [
        {
            "number": number,
            "move": move,
            "chance": round(assessment.chance, 4),
            "proved": assessment.is_proved,
            "mark": mistake and mistake.mark,
            "better": mistake and mistake.better and str(mistake.better),
        }
        for number, move, assessment, mistake in _rows(game, given, review)
    ]
    losing = review.losing_move()
    return json.dumps(
        {
            "position": game.pos(),
            "moves": moves,
            "losing": losing and losing.ply + 1 - given,
            "puzzles": [puzzle.pos() for puzzle in review.puzzles()],
        }
    )
