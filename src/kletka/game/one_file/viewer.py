"""Shows the stored games of a game of one file, whose code only draws the boards."""

import json
import textwrap
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import zip_longest
from pathlib import Path
from typing import Any

from kletka.errors import InputError, MachineError
from kletka.game.grid import Grid
from kletka.game.one_file import phrases  # noqa: F401 - stored faults have their codes
from kletka.game.one_file.frames import Frame, frames
from kletka.game.one_file.mistakes import GameError, blaming_author
from kletka.game.one_file.source import game_class
from kletka.game.one_file.transcript import Transcript
from kletka.game.outcome import Record
from kletka.game.viewer import Viewer
from kletka.languages.compile_error import CompileError
from kletka.languages.python import modules
from kletka.sandbox import policy
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.process import Process
from kletka.text import printable
from kletka.translation import gettext as _
from kletka.translation import language

_DRAWING_SECONDS, _DRAWING_MEMORY = 60, 1 << 30
_ANSWER_LIMIT = 64 << 20


class OneFileViewer(Viewer):
    def __init__(self, file: Mapping[str, Any], *, trusted: bool) -> None:
        self._file, self._trusted = file, trusted

    def title(self, language: str) -> str:
        return str(self._file["titles"].get(language) or self._file["titles"]["en"])

    def as_json(self, record: Record) -> dict[str, object]:
        game = Transcript.unpack(record.outcome.transcript)
        return {"moves": game.moves, "movers": game.seats}

    def has_moves(self, transcript: bytes) -> bool:
        return b"\n" in transcript

    def frames(self, transcripts: Sequence[bytes], player: int | None = None) -> list[list[Frame]]:
        """For up to a few hundred games. Raises GameError if the game's file can't draw them."""
        games, name = list(map(Transcript.unpack, transcripts)), self._file["name"]
        if not self._trusted:
            return self._confined_frames(games, player)
        with blaming_author(name):
            rules = game_class(self._file["source"], name)(**self._file["values"])
        return [frames(rules, name, game, player) for game in games]

    def _confined_frames(self, games: list[Transcript], player: int | None) -> list[list[Frame]]:
        name, packages = self._file["name"], modules.installed_packages()
        readable = [*policy.python_files(), str(Path(__file__).parents[2]), *packages]
        allowed = policy.program(readable, _DRAWING_SECONDS, _DRAWING_MEMORY)
        host, source = "kletka.game.one_file.drawing_host", self._file["source"].encode()
        try:
            launch = modules.launch(host, allowed, {name: source}, name, {}, packages)
        except CompileError as error:
            raise GameError(str(error.headline())) from None
        with closing(Process(launch)) as process:
            process.send(b"init 0\n")
            try:
                return [
                    _ask(process, [name, self._file["values"], g, player, language()], len(g.moves))
                    for g in games
                ]
            except Forfeit as forfeit:
                cause = str(forfeit.message)
                raise GameError(cause if cause.startswith(name) else f"{name}: {cause}") from None
            except (ValueError, TypeError, AttributeError, RecursionError, zlib.error) as error:
                raise GameError(
                    _("{name}: what it drew can't be read").format(name=name)
                ) from error

    def draw(self, record: Record, upto: int | None = None) -> Iterator[str]:
        game = Transcript.unpack(record.outcome.transcript)
        game = Transcript(game.seed, game.seats[:upto], game.moves[:upto])
        try:
            yield from side_by_side(self.frames([game.pack()])[0][-1])
        except (InputError, MachineError) as error:
            yield _("The board can't be drawn: {cause}").format(cause=printable(str(error)))
        yield ""
        yield from move_lists(record, game)


def move_lists(record: Record, game: Transcript) -> Iterator[str]:
    for side, name in enumerate(record.players):
        own = [f"{n + 1}.\xa0{move}" for n, move in enumerate(game.moves) if game.seats[n] == side]
        lines = textwrap.wrap(f"{name}: {', '.join(own)}", 100, subsequent_indent="    ")
        yield from (printable(line.replace("\xa0", " ")) for line in lines)


def side_by_side(frame: Frame) -> Iterator[str]:
    pictures = [printable(str(grid)).split("\n") for grid in frame]
    widths = [max(map(len, picture)) + 4 for picture in pictures]
    for parts in zip_longest(*pictures, fillvalue=""):
        yield "".join(map(str.ljust, parts, widths)).rstrip()


def _ask(process: Process, request: list[object], moves: int) -> list[Frame]:
    packed = process.ask_bytes(json.dumps(request).encode() + b"\n")
    answer = json.loads(zlib.decompressobj().decompress(packed, _ANSWER_LIMIT))
    if len(answer) != moves + 1:
        raise ValueError("not a frame for each move")
    return [[Grid(**grid) for grid in frame] for frame in answer]
