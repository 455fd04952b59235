"""One stored Gomoku game, as JSON, as SGF and for the terminal."""

import textwrap
from collections.abc import Iterator

from kletka.game.outcome import Record
from kletka.game.result import Result
from kletka.game.viewer import Viewer
from kletka.games.gomoku.formats import sgf
from kletka.games.gomoku.formats.sgf_syntax import escaped
from kletka.games.gomoku.formats.tree import GameTree
from kletka.games.gomoku.match import phrases  # noqa: F401 - stored faults have their codes
from kletka.games.gomoku.match.transcript import Transcript
from kletka.messages import Phrase
from kletka.translation import gettext as _

_TITLE = Phrase("gomoku", "Gomoku")


class GomokuViewer(Viewer):
    package = __package__

    def title(self, language: str) -> str:
        return _TITLE().text(language)

    def as_json(self, record: Record) -> dict[str, object]:
        transcript = Transcript.unpack(record.outcome.transcript)
        colours = {"black": record.players[transcript.black]} if transcript.has_swap2 else {}
        return {"moves": list(map(str, transcript.moves)), "opening": transcript.opening, **colours}

    def has_moves(self, transcript: bytes) -> bool:
        game = Transcript.unpack(transcript)
        return len(game.moves) > game.opening

    def as_sgf(self, record: Record) -> str:
        outcome, transcript = record.outcome, Transcript.unpack(record.outcome.transcript)
        black, white = transcript.black, 1 - transcript.black
        result = {black: "B+", white: "W+", Result.DRAW: "0"}.get(outcome.result, "Void")
        if outcome.forfeit and record.winner:
            result += "T" if outcome.reason == "time" else "F"
        facts = {
            "GN": f"game {record.number}",
            "RE": result,
            "GC": f"{outcome.reason}. {record.detail}".strip(),
        }
        rules, players = transcript.rules, (record.players[black], record.players[white])
        tree = GameTree.of_moves(transcript.moves, rules.size, rules.rule, players)
        tree.root.properties = {name: [escaped(text)] for name, text in facts.items()}
        return sgf.write(tree)

    def draw(self, record: Record, upto: int | None = None) -> Iterator[str]:
        transcript = Transcript.unpack(record.outcome.transcript)
        moves, given = transcript.moves[:upto], transcript.opening
        yield _("{bot} has black (X) and the odd numbers; {rule} rule").format(
            bot=record.players[transcript.black], rule=transcript.rules.rule
        )
        yield from _numbered(transcript, len(moves)).splitlines()
        yield ""
        if given:
            yield _("Opening: {moves}").format(moves="".join(map(str, moves[:given])))
        yield from textwrap.wrap(_("Moves: {moves}").format(moves=" ".join(map(str, moves))), 100)


VIEWER = GomokuViewer()


def _numbered(transcript: Transcript, count: int) -> str:
    return transcript.position(0).diagram(transcript.moves[:count])
