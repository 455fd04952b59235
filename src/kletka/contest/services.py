"""The jobs of a running contest: each in a process of its own, started again if it dies."""

import logging
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.context import ForkProcess

from django.db import DatabaseError, InterfaceError, connections

from kletka.contest.apps import config
from kletka.contest.closing import close_when_due
from kletka.contest.mail import outbox
from kletka.contest.mail.inbox import Inbox
from kletka.contest.models import JobFault
from kletka.contest.tasks import check_packages
from kletka.contest.waiting import judge_next
from kletka.errors import InputError, MachineError
from kletka.sandbox.kernel.confinement import die_with
from kletka.text import printable

_log = logging.getLogger(__name__)

_LONGEST_PAUSE = 60


@dataclass(frozen=True)
class Service:
    name: str
    step: Callable[[], object]  # returns something true if there may be more to do at once
    pause: float
    niceness: int = 0


def background_services(judges: int) -> list[Service]:
    """Work that goes by CPU time gives way to pages, as that changes no verdict.

    Wall-timed games give way to nothing, and a process can't take its priority back. So they have
    judges of their own.
    """
    mail, services = config().mail, []
    wall_timed = [task.key for task in config().tasks if task.is_wall_timed]
    cpu_timed = [task.key for task in config().tasks if not task.is_wall_timed]
    for name, keys, niceness in (("judge", cpu_timed, 10), ("wall-time judge", wall_timed, 0)):
        if keys:
            step = partial(judge_next, keys)
            services += [Service(f"{name} {n}", step, 0.2, niceness) for n in range(1, judges + 1)]
    if any(task.package for task in config().tasks):
        services.append(Service("packages", check_packages, 10, 10))
    if mail and mail.imap:
        services.append(Service("inbox", Inbox().fetch, mail.poll, 5))
    return [
        *services,
        Service("outbox", _send_letters, 0.5, 5),
        Service("close", close_when_due, 2, 0 if wall_timed else 5),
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
    failures, may_have_fault = 0, True  # one that a killed process left
    while True:
        try:
            is_busy = service.step()
            if may_have_fault:
                JobFault.objects.filter(job=service.name).delete()
        except (MachineError, InputError, OSError, DatabaseError, InterfaceError) as error:
            failures, may_have_fault = failures + 1, True
            pause = min(max(service.pause, 1) * 1.5 ** min(failures - 1, 20), _LONGEST_PAUSE)
            _log.warning("%s: %s; trying again in %.0f s", service.name, error, pause)
            with suppress(DatabaseError, InterfaceError):
                JobFault.objects.update_or_create(
                    {"message": printable(str(error))}, job=service.name
                )
            connections.close_all()
            time.sleep(pause)
        else:
            if failures:
                _log.info("%s works again", service.name)
            failures, may_have_fault = 0, False
            time.sleep(0 if is_busy else service.pause)
