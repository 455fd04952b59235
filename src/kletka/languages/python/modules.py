"""Python bots that are modules, run by a warm host that is built on `runtime.py`."""

import marshal
import site
from collections.abc import Mapping, Sequence
from pathlib import Path

from kletka.languages.python import runtime  # noqa: F401 - it has the phrases that hosts report
from kletka.sandbox.hosts.host import Launch, python_host
from kletka.sandbox.policy import Policy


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
    """`host` is a module with a function `serve`. The bot may import `modules`, or from `path`."""
    bot = marshal.dumps((file_name, code, dict(modules), list(path)))
    return Launch(python_host(host), allowed, b"%d" % len(bot), greeting=bot)
