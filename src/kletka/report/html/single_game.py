"""The data of a page that shows one game, to a spectator or to one of its players."""

from dataclasses import replace

from kletka.game.outcome import Fault, Outcome, Record
from kletka.messages import verbatim
from kletka.report.html.endings import ending
from kletka.report.html.game_report import GameReport
from kletka.report.html.replays import output_excerpt


def single_game(report: GameReport, record: Record, seat: int | None) -> dict[str, object]:
    """In the forms that data.js gives a tournament's game and its replay."""
    end = record.outcome if seat is None else _seen_by(record.outcome, seat)
    game = {
        "number": record.number,
        "players": [{"bot": name} for name in record.players],
        "result": end.result,
        "reason": end.reason,
        "isForfeit": end.forfeit,
        "length": report.length(record),
        "faults": [None, None],
        **ending(end),
    }
    replay = {
        "seconds": end.seconds,
        "output": [output_excerpt(end, side) for side in (0, 1)],
        **next(report.replays([record], seat)),
    }
    return {"game": game, "replay": replay}


def _seen_by(outcome: Outcome, seat: int) -> Outcome:
    """The opponent's output and the words of its fault may give its secrets away."""
    faults, output = list(outcome.faults), list(outcome.output)
    if fault := faults[1 - seat]:
        faults[1 - seat] = Fault(fault.reason, verbatim(""))
    output[1 - seat] = b""
    return replace(outcome, faults=(faults[0], faults[1]), output=(output[0], output[1]))
