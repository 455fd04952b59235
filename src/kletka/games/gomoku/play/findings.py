"""The work of each kind of search, and what it tells the page as it goes and at its end."""

from dataclasses import asdict

from kletka.games.gomoku.analysis import Analysis, analyse
from kletka.games.gomoku.formats.movelist import name_of
from kletka.games.gomoku.play.positions import colour_name
from kletka.games.gomoku.play.search import Search
from kletka.games.gomoku.position import Position
from kletka.games.gomoku.review import Mistake, Review, judge
from kletka.games.gomoku.solver.results import Decided, Progress, Unknown, Win
from kletka.games.gomoku.solver.schedule import solve
from kletka.web.play.call import Answer

SOLVER_MEMORY = 512  # MB


def solving(position: Position, seconds: float, search: Search) -> Answer:
    def note(progress: Progress) -> None:
        search.report(asdict(progress))

    result = solve(
        position,
        time=seconds,
        memory=SOLVER_MEMORY,
        proof=True,
        progress=note,
        stop=search.should_stop,
    )
    if not isinstance(result, Decided):
        return {"winner": None, "plies": result.plies, "isDraw": not isinstance(result, Unknown)}
    search.proof = result.proof
    return {
        "winner": str(position.turn if isinstance(result, Win) else position.turn.other),
        "plies": result.plies,
        "isShortest": result.shortest,
        "line": list(map(name_of, result.line)),
    }


def analysing(count: int, position: Position, seconds: float, search: Search) -> Answer:
    def note(analysis: Analysis) -> None:
        lines = [
            {"line": list(map(name_of, each.line)), "chance": each.chance, "proved": each.proved}
            for each in analysis.lines
        ]
        search.report({"lines": lines, "depth": analysis.depth})

    analyse(position, lines=count, time=seconds, progress=note, stop=search.should_stop)
    return search.progress


def judging(position: Position, seconds: float, search: Search) -> Answer:
    assessment = judge(position, seconds, search.should_stop)
    return {
        "winner": colour_name(assessment.winner),
        "isDraw": assessment.is_draw,
        "line": list(map(name_of, assessment.line)),
    }


def reviewing(given: int, game: Position, seconds: float, search: Search) -> Answer:
    review = Review(game, given, seconds, search.should_stop)

    def findings() -> Answer:
        losing = review.losing_move()
        return {
            "positions": {
                ply: {"chance": assessment.chance, "proved": assessment.is_proved}
                for ply, assessment in review.assessments.items()
            },
            "mistakes": list(map(_spelled, review.mistakes())),
            "losing": losing and _spelled(losing),
        }

    for _ in review.run():
        search.report(findings())
    return findings()


def _spelled(mistake: Mistake) -> Answer:
    return {
        "ply": mistake.ply,
        "mark": mistake.mark,
        "isFatal": mistake.is_fatal,
        "missedAWin": mistake.missed_a_win,
        "missedAFoul": mistake.missed_a_foul,
        "better": mistake.better and str(mistake.better),
    }
