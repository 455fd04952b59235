"""The problems that come with kletka. Their tests are made from a seed."""

import random
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from kletka.judge.cache import cached_folder
from kletka.judge.package.files import files_of, write_files

NAMES = ("fleet", "three")

_PROBLEMS = Path(__file__).with_name("problems")
_GENERATORS = Path(__file__).with_name("generators")
_STANDARD_SEED = 2004


def copy_bundled(name: str, folder: Path, seed: int = _STANDARD_SEED) -> None:
    """Writes a complete package. Anyone who knows the seed can make its hidden tests."""
    write_files(folder, files_of(_PROBLEMS / name) | dict(_hidden_tests(name, seed)))


def standard_copy(name: str) -> Path:
    sources = files_of(_PROBLEMS / name), files_of(_GENERATORS / f"{name}.py")
    return cached_folder(sources, lambda cached: copy_bundled(name, cached / name)) / name


def _hidden_tests(name: str, seed: int) -> Iterator[tuple[str, bytes]]:
    tests = import_module(f"{__package__}.generators.{name}").tests(random.Random(seed))
    for number, (title, given, answer) in enumerate(tests, 1):
        yield f"data/secret/{number:02}-{title}.in", given.encode()
        yield f"data/secret/{number:02}-{title}.ans", answer.encode()
