"""Python bots that are modules, run by a warm host that is built on `runtime.py`."""

import marshal
import site
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from kletka.languages.compile_error import CompileError
from kletka.languages.python import runtime  # noqa: F401 - it has the phrases that hosts report
from kletka.sandbox.faults import Forfeit
from kletka.sandbox.hosts.host import Launch, python_host
from kletka.sandbox.policy import COMPILE_SECONDS, Policy
from kletka.sandbox.process import Process


def installed_packages() -> tuple[str, ...]:
    folders = [
        *site.getsitepackages(),
        *([site.getusersitepackages()] if site.ENABLE_USER_SITE else []),
    ]
    return tuple(folder for folder in folders if Path(folder).is_dir())


def launch(
    host: str,
    allowed: Policy,
    file_name: str,
    code: bytes,
    modules: Mapping[str, bytes],
    path: Sequence[str],
) -> Launch:
    """`host` is a module with a function `serve`. The bot may import `modules`, or from `path`.

    Raises CompileError.
    """
    command = python_host(host)

    def sending(compiled: tuple[bytes, bytes] | None, policy: Policy) -> Launch:
        bot = marshal.dumps((file_name, code, compiled, dict(modules), list(path)))
        return Launch(command, policy, b"%d" % len(bot), greeting=bot)

    # Once for all its games, and confined, since a source can exhaust the compiler.
    process = Process(sending(None, replace(allowed, seconds=COMPILE_SECONDS)))
    try:
        compiled = process.ask_bytes(b"")
    except Forfeit as forfeit:
        raise CompileError(process.close()[1], forfeit.message) from None
    except BaseException:
        process.close()
        raise
    warnings = process.close()[1]
    return sending((compiled, warnings), allowed)
