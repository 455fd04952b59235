"""The client's side. It checks each worker that joins; Dask queues, places and retries tasks."""

import asyncio
import io
import logging
import pickle
import zlib
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from contextlib import suppress
from functools import partial
from operator import call, methodcaller
from typing import Any, TypeVar
from uuid import uuid4
from weakref import WeakSet

from distributed import KilledWorker
from toolz import pipe

from kletka.arena.cluster.setup import Setup, code_version
from kletka.arena.cluster.worker import WorkerPool, run_task
from kletka.errors import MachineError
from kletka.text import printable
from kletka.translation import gettext as _
from kletka.translation import language

_POLL_SECONDS = 0.5
_SILENCE_SECONDS = 120
_REFUSAL_SECONDS = 300  # then the worker is checked again
_RETRIES = 8
_log = logging.getLogger(__name__)

_Result = TypeVar("_Result")


class Cluster(Executor):
    """A task's `MachineError` or `OSError` counts against its worker, and the task runs again.

    Any other error is the task's result. The coroutines run in the Dask client's event loop.
    """

    def __init__(self, client: Any, setup: Setup, jobs: int | None) -> None:
        self._client, self._setup, self._max_jobs = client, setup, jobs or 1 << 20
        self._address, self._loop = client.scheduler.address, client.loop.asyncio_loop
        self._resource = f"kletka-{uuid4().hex}"
        packed = zlib.compress(pickle.dumps((setup, language())), 1)
        self._pool = pickle.dumps(partial(WorkerPool, self._resource, code_version(), packed))
        self._limit = asyncio.Semaphore(self._max_jobs)
        self._tasks: WeakSet[Any] = WeakSet()
        self._problem = ""  # why we have ended the connection
        self._first_check: str | None = None
        self._workers: dict[str, asyncio.Task[None]] = {}
        self._jobs: dict[str, int] = {}  # by worker; 0 if it is refused
        self._numbers = {id(thing): number for number, thing in enumerate(setup.shared)}
        asyncio.run_coroutine_threadsafe(self._watch(), self._loop)

    def jobs(self) -> int:
        """How many tasks can run at once, just now."""
        return min(sum(self._jobs.copy().values()), self._max_jobs)

    def submit(self, fn: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        if self._problem:
            raise MachineError(self._problem)
        task = io.BytesIO()
        _Pickler(task, self._numbers).dump(partial(fn, *args, **kwargs))
        job = pickle.dumps(partial(run_task, self._resource, task.getvalue()))
        return asyncio.run_coroutine_threadsafe(self._run(job), self._loop)

    def close(self) -> None:
        """Unfinished tasks fail, and the workers stop them."""
        self._client.sync(self._end, _("the connection to the cluster is closed"))
        with suppress(Exception):
            self._client.close(timeout=2)

    def _lost_scheduler(self) -> str:
        words = _("lost the scheduler at {address}; the same command goes on from here")
        return words.format(address=self._address)

    async def _end(self, problem: str) -> None:
        self._problem = self._problem or problem
        tasks = [*self._tasks, *self._workers.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, job: bytes) -> Any:
        self._tasks.add(asyncio.current_task())
        needs = {self._resource: self._setup.cores}
        try:
            async with self._limit:
                while not self._problem and self._client.status != "closed":
                    # Dask drops a task if it loses the scheduler, or several workers die under it.
                    with suppress(CancelledError, KilledWorker):
                        return _result_of(await self._call(job, resources=needs, retries=_RETRIES))
        except asyncio.CancelledError:
            if not self._problem:
                raise
        raise MachineError(self._problem or self._lost_scheduler())

    async def _call(self, pickled: object, *steps: object, **options: object) -> Any:
        """The scheduler sees only bytes and library functions, so it needs no kletka."""
        key = f"kletka-{'pool' if steps else 'task'}-{uuid4().hex}"  # Dask times tasks by prefix
        future = self._client.submit(pipe, pickled, pickle.loads, call, *steps, key=key, **options)
        try:
            return await future
        finally:
            future.release()

    async def _watch(self) -> None:
        had_workers = True
        while not self._problem:
            try:
                threads = await asyncio.wait_for(self._client.nthreads(), _SILENCE_SECONDS)
            except Exception:  # of many kinds, by how far the client has closed itself
                break
            for worker in self._workers.keys() - threads:
                _log.warning(
                    printable(
                        _("Worker {worker} has left; its work goes to others.").format(
                            worker=worker
                        )
                    )
                )
                self._workers.pop(worker).cancel()
                self._jobs.pop(worker, None)
            for worker in threads.keys() - self._workers:
                self._workers[worker] = asyncio.create_task(self._use(worker, threads[worker]))
            if had_workers and not threads:
                _log.warning(
                    _("Waiting for a worker to join {address}.").format(address=self._address)
                )
            if threads and all(self._jobs.get(worker) == 0 for worker in threads):
                self._problem = _("every worker at {address} was refused").format(
                    address=self._address
                )
            had_workers = bool(threads)
            await asyncio.sleep(_POLL_SECONDS)
        await self._end(self._lost_scheduler())

    async def _use(self, worker: str, threads: int) -> None:
        while True:
            try:
                with suppress(CancelledError, KilledWorker):  # it restarted, or we reconnected
                    await self._check_and_serve(worker, threads)
            except Exception as error:
                await asyncio.sleep(2 * _POLL_SECONDS)  # if it is going down, this is cancelled
                _log.warning(
                    printable(
                        _("Worker {worker} is refused: {error}").format(
                            worker=worker, error=str(error) or repr(error)
                        )
                    )
                )
                self._jobs[worker] = 0
                await asyncio.sleep(_REFUSAL_SECONDS)

    async def _check_and_serve(self, worker: str, threads: int) -> None:
        if threads < (cores := self._setup.cores):
            raise MachineError(
                _("a game needs {cores} cores; start it with --nthreads {cores}").format(
                    cores=cores
                )
            )
        pool = await self._client.scatter(self._pool, workers=[worker], hash=False, direct=False)
        call_there = partial(self._call, pool, workers=[worker], priority=1)
        try:
            found = await call_there(methodcaller("check"))
        except (ImportError, AttributeError, TypeError) as error:
            raise MachineError(
                _("it lacks this version of kletka ({error})").format(error=error)
            ) from error
        if self._first_check not in (None, found):
            raise MachineError(
                _("it has {found}, and the first worker {first}").format(
                    found=found, first=self._first_check
                )
            )
        self._first_check, self._jobs[worker] = found, threads // cores
        await call_there(methodcaller("serve"))


def _result_of(answer: bytes) -> Any:
    result, error = pickle.loads(answer)
    if error:
        raise error
    return result


class _Pickler(pickle.Pickler):
    """Writes a number in place of each object that the workers already have."""

    def __init__(self, file: io.BytesIO, numbers: dict[int, int]) -> None:
        super().__init__(file)
        self._numbers = numbers

    def persistent_id(self, thing: object) -> int | None:
        return self._numbers.get(id(thing))
