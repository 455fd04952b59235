"""The outside programs that convert statements, each run within limits."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from kletka.errors import MachineError
from kletka.system_packages import install_command
from kletka.text import decode

CPU_SECONDS, _WALL_SECONDS = 5, 60
_MEMORY_LIMIT, _OUTPUT_LIMIT = 1 << 30, 20 << 20
MACHINE_FAULT = 110  # an exit status of convert.py, which the other programs don't use
_PICTURE_PIXELS = 1400

Node = dict[str, Any]  # of Pandoc's syntax tree: {"t": its type, "c": its content}


class ConversionError(Exception):
    """The source is at fault, so the same source would fail again."""


def statement_to_html(text: str, suffix: str, language: str, pictures: Sequence[str]) -> str:
    command = (sys.executable, "-P", "-m", f"{__package__}.convert")
    return _run(command, json.dumps([text, suffix, language, pictures]).encode()).decode()


def parse_latex(text: str) -> list[Node]:
    """Commands that Pandoc doesn't know stay in the tree, as raw nodes."""
    blocks: list[Node] = json.loads(_pandoc(text, "--from=latex+raw_tex", "--to=json"))["blocks"]
    return blocks


def to_html(blocks: list[Node]) -> str:
    """Formulas become MathML; one that can't is left as TeX, in a `span` of the class `math`."""
    document = {"pandoc-api-version": _tree_version(), "meta": {}, "blocks": blocks}
    options = ("--from=json", "--to=html", "--mathml", "--no-highlight", "--wrap=none")
    return _pandoc(json.dumps(document), *options)


@lru_cache(maxsize=32)
def pdf_to_png(pdf: bytes) -> bytes | None:
    """The first page, since browsers show no PDF as a picture. Nothing for a broken file."""
    options = ("-png", "-singlefile", "-scale-to", str(_PICTURE_PIXELS))
    try:
        return _run(("pdftocairo", *options, "-", "-"), pdf)
    except ConversionError:
        return None


@cache
def _tree_version() -> list[int]:
    version: list[int] = json.loads(_pandoc("", "--to=json"))["pandoc-api-version"]
    return version


def _pandoc(text: str, *options: str) -> str:
    command = ("pandoc", "--sandbox", "--quiet", *options)  # in its sandbox it reads no file
    return _run(command, text.encode(errors="replace")).decode()


def _limit(pid: int) -> None:
    """Only Linux can limit another process. Elsewhere the wall time is the one limit."""
    if sys.platform == "linux":
        import resource

        limits = {
            resource.RLIMIT_CPU: CPU_SECONDS,
            resource.RLIMIT_DATA: _MEMORY_LIMIT,
            resource.RLIMIT_FSIZE: _OUTPUT_LIMIT,
            resource.RLIMIT_CORE: 0,
        }
        for which, limit in limits.items():
            ceiling = resource.getrlimit(which)[1]
            limit = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
            resource.prlimit(pid, which, (limit, limit))


def _run(command: Sequence[str], content: bytes) -> bytes:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, stderr=errors)
        except FileNotFoundError as error:
            package = "poppler-utils" if command[0] == "pdftocairo" else command[0]
            advice = f"install it with `{install_command(package)}`"
            raise MachineError(f"statements need {command[0]}; {advice}") from error
        with process:
            try:
                # It waits for its input meanwhile. A server with threads can't use `preexec_fn`.
                _limit(process.pid)
                process.communicate(content, _WALL_SECONDS)
            except (OSError, subprocess.TimeoutExpired) as error:
                process.kill()
                raise MachineError(f"{command[0]} could not run: {error}") from error
        output.seek(0)
        errors.seek(0)
        if process.returncode < 0:
            raise ConversionError("converting it takes too long, or too much memory")
        if process.returncode:
            fault = MachineError if process.returncode == MACHINE_FAULT else ConversionError
            raise fault(" ".join(decode(errors.read(1000)).split()))
        return output.read()
