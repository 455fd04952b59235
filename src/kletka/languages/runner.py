"""The hosts from which programs are run once, from their input to their end."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from kletka.languages.cpp import compiler
from kletka.sandbox.backend import IS_PORTABLE
from kletka.sandbox.hosts.host import SOURCES, python_host
from kletka.sandbox.jobs import Runner

if IS_PORTABLE:
    from kletka.sandbox.portable import batch as portable
else:
    from kletka.sandbox import batch


@contextmanager
def runner(*, trusted: bool) -> Iterator[Runner]:
    def host_command(is_python: bool) -> tuple[str, ...]:
        if is_python:
            return python_host("kletka.languages.python.batch_host")
        source = SOURCES / "batch_launcher.cpp"
        return (str(compiler.build_host([source], ["-O2", "-static"], trusted=trusted)),)

    with ExitStack() as stack:
        yield (
            portable.Runner(trusted) if IS_PORTABLE else batch.Runner(trusted, host_command, stack)
        )
