"""Runs a command that starts no process inside this one, which saves Python's start-up."""

import io
import os
from contextlib import chdir
from subprocess import CompletedProcess
from unittest.mock import patch

from kletka.cli import main


def run(*words, stdin="", cwd="."):
    """Answers as the `kletka` fixture does."""
    given = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    streams = patch.multiple("sys", stdin=given, stdout=out, stderr=err)
    with streams, patch.dict(os.environ), chdir(cwd):
        status = main(list(map(str, words)))
    done = CompletedProcess(words, status, *(end.buffer.getvalue().decode() for end in (out, err)))
    assert "fault of kletka itself" not in done.stderr, done.stderr
    return done
