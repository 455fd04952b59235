"""Worker processes for systems that can't fork.

The library's process pool would run the user's script again in each, and hangs under Wine.
"""

import multiprocessing
import os
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any, cast

from kletka.translation import follow, language


@contextmanager
def spawned_workers(jobs: int) -> Iterator[Executor]:
    with _Pool(jobs) as pool:
        try:
            for _ in range(jobs):
                pool.add_worker()
            yield pool
        finally:
            for process in pool.processes:
                process.kill()  # and the sandbox ends its bots
                process.join()
            pool.shutdown(cancel_futures=True)


class _Pool(ThreadPoolExecutor):
    """Each thread hands its task to an idle process, and waits for the answer."""

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs)
        self.processes: list[BaseProcess] = []
        self._idle: queue.SimpleQueue[Connection] = queue.SimpleQueue()

    def add_worker(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, language()))
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            with theirs:
                process.start()
        finally:
            sys.modules["__main__"] = script
        self.processes.append(process)
        self._idle.put(ours)

    def submit(self, task: Callable[..., Any], /, *args: Any, **options: Any) -> Future[Any]:
        return super().submit(self._run, partial(task, *args, **options))

    def _run(self, task: Callable[[], Any]) -> Any:
        worker = self._idle.get()
        try:
            worker.send(task)
            result, error = worker.recv()
        except (EOFError, OSError) as broken:
            raise BrokenProcessPool from broken
        finally:
            self._idle.put(worker)
        if error:
            raise error
        return result


def _serve(parent: Connection, parents_language: str) -> None:
    follow(lambda: parents_language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets it too, and kills us
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            parent.send(_answer(parent.recv()))


def _answer(task: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        return task(), None
    except Exception as error:
        error.add_note(traceback.format_exc())
        return None, error


def _end_with_parent() -> None:
    cast(BaseProcess, multiprocessing.parent_process()).join()
    os._exit(1)
