"""What runs inside a Dask worker.

Each connection has a Dask resource of its own, which its tasks require. A worker offers that
resource only while it serves the connection, so the scheduler sends tasks to no other.
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection, Pipe
from subprocess import Popen
from threading import Thread
from typing import Any

from distributed import Reschedule, Status, get_worker, secede
from distributed.utils import sync

from kletka.errors import MachineError

_FAILURE_LIMIT = 3
_pools: dict[str, "WorkerPool"] = {}  # by resource


def run_task(resource: str, task: bytes) -> bytes:
    pool = _pools.get(resource)
    if pool is None or pool.refusal:
        raise Reschedule
    return pool.run(task)


class WorkerPool:
    """One connection's processes, started as tasks need them. One that fails is not used again."""

    def __init__(self, resource: str, code_version: str, packed_setup: bytes) -> None:
        self._worker, self._resource = get_worker(), resource
        self._setup = code_version, packed_setup
        self._idle: list[Connection] = []
        self._starter = ThreadPoolExecutor(1)  # the processes are killed when this thread ends
        self._failures, self.refusal = 0, ""

    def check(self) -> str:
        with self._starter:
            return self._start_process()[1]

    def serve(self) -> None:
        """Lasts until the client leaves, or raises once too many tasks in a row have failed."""
        this_task = self._worker.state.tasks[self._worker.get_current_task()]
        secede()
        with self._starter:
            sync(self._worker.loop, self._offer)
            while this_task.state != "cancelled" and not self.refusal:
                time.sleep(0.2)
            sync(self._worker.loop, self._withdraw)
        if self.refusal:
            raise MachineError(self.refusal)

    def run(self, task: bytes) -> bytes:
        try:
            try:
                pipe = self._idle.pop()
            except IndexError:
                pipe, _ = self._start_process()
            answer: bytes = _ask(pipe, task)
        except (MachineError, OSError) as error:
            self._failures += 1
            if self._failures >= _FAILURE_LIMIT:
                self.refusal = f"it has failed {_FAILURE_LIMIT} times in a row: {error}"
            raise MachineError(f"worker {self._worker.address} failed: {error}") from None
        self._failures = 0
        self._idle.append(pipe)
        return answer

    def _start_process(self) -> tuple[Connection, str]:
        pipe, theirs = Pipe()
        command = [sys.executable, "-P", "-m", "kletka.arena.cluster.process", str(os.getpid())]
        with theirs:
            process = self._starter.submit(Popen, command, stdin=theirs.fileno()).result()
        Thread(target=process.wait, daemon=True).start()
        return pipe, _ask(pipe, self._setup)

    async def _offer(self) -> None:
        worker, _pools[self._resource] = self._worker, self
        await worker.set_resources(**{self._resource: worker.state.nthreads})
        # The scheduler looks again at tasks with nowhere to go only if a worker joins or resumes.
        if worker.status is Status.running:
            worker.status = Status.paused
            worker.status = Status.running

    async def _withdraw(self) -> None:
        """The resource stays available here, so that tasks already sent start, and are moved."""
        worker, resource = self._worker, self._resource
        if _pools[resource] is self:  # or the client has reconnected, and has a new pool
            del _pools[resource], worker.state.total_resources[resource]
            await worker.scheduler.set_resources(
                resources={resource: 0}, worker=worker.contact_address
            )


def _ask(pipe: Connection, message: object) -> Any:
    try:
        pipe.send(message)
        answer = pipe.recv()
    except (EOFError, OSError):
        raise MachineError("its process died") from None
    if isinstance(answer, MachineError):
        raise answer
    return answer
