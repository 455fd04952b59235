"""The jobs of a running contest: each in a process of its own, started again if it dies."""

import logging
import os
import signal
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import wait
from multiprocessing.context import ForkProcess

from django.db import DatabaseError, InterfaceError, connections

from kletka.contest.apps import config
from kletka.contest.closing import close_when_due
from kletka.contest.mail import outbox
from kletka.contest.mail.inbox import Inbox
from kletka.contest.waiting import judge_next
from kletka.errors import InputError, MachineError
from kletka.sandbox.confinement import die_with

_log = logging.getLogger(__name__)

_LONGEST_PAUSE = 60


@dataclass(frozen=True)
class Service:
    name: str
    step: Callable[[], object]  # returns something true if there may be more to do at once
    pause: float
    niceness: int = 0


def background_services(judges: int) -> list[Service]:
    """Judging gives way to pages; it goes by CPU time, so that changes no verdict."""
    mail = config().mail
    return [
        *(Service(f"judge {number}", judge_next, 0.2, 10) for number in range(1, judges + 1)),
        *([Service("inbox", Inbox().fetch, mail.poll, 5)] if mail and mail.imap else []),
        Service("outbox", _send_letters, 0.5, 5),
        Service("close", close_when_due, 2, 5),
    ]


def _send_letters() -> None:
    outbox.try_server()
    outbox.send_letters()


def supervise(services: list[Service]) -> None:
    """Until a signal. Nothing needs an orderly end: a step is one transaction, or repeatable."""
    connections.close_all()
    running: dict[int, tuple[Service, ForkProcess]] = {}
    # A handler's exception would be lost if it came during a fork, so a pipe carries the news.
    stop, stopper = os.pipe()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: os.write(stopper, b"."))
    try:
        while True:
            for service in services:
                process = ForkProcess(target=_run, args=(service, os.getpid()))
                process.start()
                running[process.sentinel] = service, process
            if stop in (ready := wait([stop, *running])):
                break
            ended = [running.pop(sentinel) for sentinel in list(running) if sentinel in ready]
            for service, process in ended:
                process.join()
                _log.error(
                    "%s ended with status %s; starting it again", service.name, process.exitcode
                )
            services = [service for service, _ in ended]
            time.sleep(1)
    finally:
        for _, process in running.values():
            process.kill()
    _log.info("stopped")


def _run(service: Service, parent: int) -> None:
    die_with(parent)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the parent
    os.nice(service.niceness)
    failures = 0
    while True:
        try:
            is_busy = service.step()
        except (MachineError, InputError, OSError, DatabaseError, InterfaceError) as error:
            failures += 1
            pause = min(max(service.pause, 1) * 1.5 ** min(failures - 1, 20), _LONGEST_PAUSE)
            _log.warning("%s: %s; trying again in %.0f s", service.name, error, pause)
            connections.close_all()
            time.sleep(pause)
        else:
            if failures:
                _log.info("%s works again", service.name)
            failures = 0
            time.sleep(0 if is_busy else service.pause)
