"""The problems that come with kletka's games. Their hidden tests are made from a seed.

A game's folder has the package as `problems/NAME`. Beside it, `tests(random)` in `NAME_tests.py`
yields the tests' titles, inputs and answers.
"""

import random
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from kletka.judge.cache import cached_folder
from kletka.judge.package.files import files_of, write_files

_GAMES = Path(__file__).parents[1] / "games"
_STANDARD_SEED = 2004

FOLDERS = {path.parent.name: path.parent for path in _GAMES.glob("*/problems/*/problem.yaml")}
NAMES = tuple(sorted(FOLDERS))


def copy_bundled(name: str, folder: Path, seed: int = _STANDARD_SEED) -> None:
    """Writes a complete package. Anyone who knows the seed can make its hidden tests."""
    write_files(folder, files_of(FOLDERS[name]) | dict(_hidden_tests(name, seed)))


def standard_copy(name: str) -> Path:
    sources = files_of(FOLDERS[name]), files_of(FOLDERS[name].with_name(f"{name}_tests.py"))
    return cached_folder(sources, lambda cached: copy_bundled(name, cached / name)) / name


def _hidden_tests(name: str, seed: int) -> Iterator[tuple[str, bytes]]:
    game = FOLDERS[name].parents[1].name
    tests = import_module(f"kletka.games.{game}.problems.{name}_tests").tests(random.Random(seed))
    for number, (title, given, answer) in enumerate(tests, 1):
        yield f"data/secret/{number:02}-{title}.in", given.encode()
        yield f"data/secret/{number:02}-{title}.ans", answer.encode()
