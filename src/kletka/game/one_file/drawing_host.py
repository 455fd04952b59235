"""Hosts a stored game's file, which may be anyone's, and draws games with it.

A request is a line of JSON. Its answer is JSON too, compressed.
"""

import json
import zlib
from collections.abc import Iterator

from kletka.game.one_file.frames import frames, grid_as_json
from kletka.game.one_file.mistakes import GameError
from kletka.game.one_file.source import class_in
from kletka.game.one_file.transcript import Transcript
from kletka.languages.python import runtime
from kletka.messages import verbatim
from kletka.translation import in_language


def serve() -> None:
    runtime.serve(_draw, [])


def _draw(module: runtime.Module, requests: Iterator[str]) -> None:
    for file_name, values, game, player, language in map(json.loads, requests):
        rules = class_in(module, file_name)(**values)
        try:
            with in_language(language):
                drawn = frames(rules, file_name, Transcript(*game), player)
        except GameError as error:
            runtime.fail("crash", verbatim(str(error)))
        answer = json.dumps([list(map(grid_as_json, frame)) for frame in drawn])
        runtime.reply_bytes(zlib.compress(answer.encode(), 1))
