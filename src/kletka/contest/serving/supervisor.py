"""Runs each job in a process of its own, and starts it again if it dies."""

import logging
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import wait
from multiprocessing.context import ForkProcess

from django.db import DatabaseError, InterfaceError, connections

from kletka.contest.models import JobFault
from kletka.errors import InputError, MachineError
from kletka.sandbox.kernel.confinement import die_with
from kletka.text import printable

_log = logging.getLogger(__name__)

_LONGEST_PAUSE = 60


@dataclass(frozen=True)
class Job:
    name: str
    step: Callable[[], object]  # returns something true if there may be more to do at once
    pause: float
    niceness: int = 0


def supervise(jobs: list[Job]) -> None:
    """Until a signal. Nothing needs an orderly end: a step is one transaction, or repeatable."""
    connections.close_all()
    running: dict[int, tuple[Job, ForkProcess]] = {}
    # A handler's exception would be lost if it came during a fork, so a pipe carries the news.
    stop, stopper = os.pipe()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: os.write(stopper, b"."))
    try:
        while True:
            for job in jobs:
                process = ForkProcess(target=_run, args=(job, os.getpid()))
                process.start()
                running[process.sentinel] = job, process
            if stop in (ready := wait([stop, *running])):
                break
            ended = [running.pop(sentinel) for sentinel in list(running) if sentinel in ready]
            for job, process in ended:
                process.join()
                _log.error("%s ended with status %s; starting it again", job.name, process.exitcode)
            jobs = [job for job, _ in ended]
            time.sleep(1)
    finally:
        for _, process in running.values():
            process.kill()
    _log.info("stopped")


def _run(job: Job, parent: int) -> None:
    die_with(parent)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the parent
    os.nice(job.niceness)
    failures, may_have_fault = 0, True  # one that a killed process left
    while True:
        try:
            is_busy = job.step()
            if may_have_fault:
                JobFault.objects.filter(job=job.name).delete()
        except (MachineError, InputError, OSError, DatabaseError, InterfaceError) as error:
            failures, may_have_fault = failures + 1, True
            pause = min(max(job.pause, 1) * 1.5 ** min(failures - 1, 20), _LONGEST_PAUSE)
            _log.warning("%s: %s; trying again in %.0f s", job.name, error, pause)
            with suppress(DatabaseError, InterfaceError):
                JobFault.objects.update_or_create({"message": printable(str(error))}, job=job.name)
            connections.close_all()
            time.sleep(pause)
        else:
            if failures:
                _log.info("%s works again", job.name)
            failures, may_have_fault = 0, False
            time.sleep(0 if is_busy else job.pause)
