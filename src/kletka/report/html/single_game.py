"""The data of a page that shows one game, to a spectator or to one of its players."""

from kletka.game.outcome import Record
from kletka.report.html.endings import ending
from kletka.report.html.game_report import GameReport
from kletka.report.html.replays import output_excerpt


def single_game(report: GameReport, record: Record, seat: int | None) -> dict[str, object]:
    """In the forms that data.js gives a tournament's game and its replay."""
    end = record.outcome if seat is None else record.outcome.seen_by(seat)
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
