"""What the tester tells an entrant."""

import math
from collections.abc import Iterator, Sequence

from kletka.arena.bots import Bot
from kletka.arena.game import Record
from kletka.games.battleship.grid import draw_grid
from kletka.games.battleship.rules import fleet_flaw
from kletka.games.battleship.sanitizers import Finding
from kletka.games.battleship.transcript import NO_FIELD, Transcript
from kletka.games.gomoku.match import compliance as protocol
from kletka.report.games import quote_output
from kletka.text import decode, printable

_OUTPUT_LINES = 15
_FINDINGS_SHOWN = 8


def failure(bot: Bot, record: Record) -> Iterator[str]:
    outcome, side = record.outcome, record.players.index(bot.name)
    yield f"FAILED in game {record.number} ({outcome.reason}). {printable(outcome.detail)}"
    if output := quote_output(outcome.output[side]):
        yield ""
        yield "The last that it printed:"
        yield from output[-_OUTPUT_LINES:]


def fleet_at_fault(bot: Bot, record: Record) -> Iterator[str]:
    field = Transcript.unpack(record.outcome.transcript).fields[record.players.index(bot.name)]
    if field != NO_FIELD and (flaw := fleet_flaw(field)):
        yield ""
        yield from draw_grid(field, flaw.cells)


def compliance(findings: Sequence[protocol.Finding]) -> Iterator[str]:
    for finding in findings:
        if finding.problem is None:
            yield f"ok       {finding.what}"
        else:
            mark = "FAILED " if finding.needed else "warning"
            yield f"{mark}  {finding.what}: {printable(finding.problem)}"
    yield ""


def success(bot: Bot, records: Sequence[Record]) -> Iterator[str]:
    wins = sum(record.winner == bot.name for record in records)
    opponent = next(name for name in records[0].players if name != bot.name)
    yield f"PASSED. {bot.name} played {len(records)} games against {opponent} and won {wins}."


def time_used(bot: Bot, records: Sequence[Record], limit: float) -> Iterator[str]:
    most = max(record.outcome.seconds[record.players.index(bot.name)] for record in records)
    share = f", {most / limit:.1%} of the {limit:g} s limit" if limit < math.inf else ""
    yield ""
    yield f"Time: at most {most:.3f} s in a game{share}."
    if limit / 2 < most <= limit:
        yield "That is close: on a slower machine it could lose on time."


def doubtful_loops(bot: Bot, doubts: Sequence[tuple[int, str]]) -> Iterator[str]:
    for line, name in doubts[:_FINDINGS_SHOWN]:
        yield (
            f"Warning: {bot.file_name}:{line}: here {name} is the outer {name}, and not the loop's "
            "as in Visual C++ 6. If you meant the loop's, declare it before the loop."
        )


def sanitizer_findings(bot: Bot, findings: Sequence[Finding]) -> Iterator[str]:
    if not findings:
        return
    lines = decode(bot.source).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    yield ""
    yield "The compiler's sanitizers find these errors, any of which can lose a game:"
    for finding in findings[:_FINDINGS_SHOWN]:
        yield f"  {bot.file_name}:{finding.line}: {printable(finding.message)}"
        for line in lines[finding.line - 1 : finding.line]:
            yield f"      {printable(line.strip()[:200])}"
