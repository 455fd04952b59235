"""A Dask cluster as an executor, whose workers are vetted before they are given anything to do.

Each task is pinned to one vetted worker, and goes back into the queue if that one fails or leaves.
Tasks are made of bytes and the standard library's functions, so the scheduler needs no kletka.
"""

import asyncio
import io
import ipaddress
import logging
import pickle
import re
import threading
import uuid
import zlib
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from operator import call, methodcaller
from typing import Any, ParamSpec, TypeVar

from kletka.arena.crew import Crew, edition
from kletka.arena.kit import Kit
from kletka.errors import InputError, MachineError, extra
from kletka.text import printable

with extra("cluster"):
    import distributed

# Longer than a local batch, as each costs the scheduler, the worker and the client a few ms.
BATCH_SECONDS = 0.5

_ADDRESS = re.compile(r"(?:(tcp|tls)://)?([\w.-]{1,253}|\[[\w:.%]{2,60}\]):([0-9]{1,5})/?")
_SILENCE_SECONDS = 120
_CENSUS_SECONDS = 0.5
_STRIKES = 3
_log = logging.getLogger(__name__)

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


class _RefusalError(Exception):
    """Trying this worker again won't help."""


@contextmanager
def join(address: str, kit: Kit | None = None, jobs: int | None = None) -> Iterator["Cluster"]:
    """`jobs` caps how many tasks run at once."""
    protocol, host, port = _parse(address)
    protocol = protocol or ("tls" if distributed.Security().require_encryption else "tcp")
    if protocol == "tls":
        _require_certificates()
    elif not _is_this_machine(host.strip("[]")):
        _log.warning("Without TLS, anyone who reaches this cluster's ports can run code on it.")
    executor = Cluster(f"{protocol}://{host}:{port}", kit, jobs)
    thread = threading.Thread(target=executor.run, daemon=True)
    thread.start()
    try:
        yield executor
    finally:
        executor.shutdown()
        thread.join(5)


def _parse(address: str) -> tuple[str | None, str, int]:
    parts = _ADDRESS.fullmatch(address.strip().lower())
    if not parts or not 0 < int(parts[3]) < 65536:
        raise InputError(f"--cluster {address}: give a Dask scheduler, as in tls://host:8786")
    return parts[1], parts[2], int(parts[3])


def _require_certificates() -> None:
    try:
        context = distributed.Security().get_connection_args("client")["ssl_context"]
    except (OSError, ValueError) as error:
        raise InputError(f"Dask's TLS files can't be used: {error}") from error
    if context is None:
        raise InputError(
            "a tls:// cluster needs ca-file, client.cert and client.key under distributed.comm.tls "
            "in Dask's configuration, such as ~/.config/dask/tls.yaml"
        )


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


class Cluster(Executor):
    def __init__(self, address: str, kit: Kit | None, jobs: int | None) -> None:
        self._address, self._kit, self._most = address, kit, jobs or 1 << 20
        self._places = {id(thing): i for i, thing in enumerate(kit.contents() if kit else ())}
        self._orders = zlib.compress(pickle.dumps(partial(Crew, edition(), pickle.dumps(kit))), 1)
        self._loop = asyncio.new_event_loop()
        self._tasks: asyncio.Queue[tuple[bytes, Future[Any]]] = asyncio.Queue()
        self._room, self._closing = asyncio.Semaphore(self._most), asyncio.Event()
        self._failure: Future[None] = Future()
        self._unfinished: set[Future[Any]] = set()
        # By a worker's address:
        self._employed: dict[str, asyncio.Task[None]] = {}
        self._seats: dict[str, int] = {}
        self._strikes: Counter[str] = Counter()
        self._refused: set[str] = set()
        self._description: str | None = None

    def jobs(self) -> int:
        """How many tasks can run at once, just now."""
        return min(sum(self._seats.copy().values()), self._most)

    def submit(
        self,
        fn: Callable[_Parameters, _Result],
        /,
        *args: _Parameters.args,
        **kwargs: _Parameters.kwargs,
    ) -> Future[_Result]:
        task, future = io.BytesIO(), Future[_Result]()
        _Pickler(task, self._places).dump(partial(fn, *args, **kwargs))
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        if self._failure.done():
            self._failure.result()
        self._loop.call_soon_threadsafe(self._tasks.put_nowait, (task.getvalue(), future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)

    def run(self) -> None:
        """Serves the queue until shut down. If that fails, so does every task."""
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self._loop.run_until_complete(self._serve())
        except Exception as error:
            self._failure.set_exception(error)
            for future in self._unfinished.copy():
                with suppress(InvalidStateError):
                    future.set_exception(error)

    async def _serve(self) -> None:
        client = distributed.Client(self._address, asynchronous=True, set_as_default=False)
        try:
            await _first_of(self._closing.wait(), self._take_censuses(client))
        finally:
            for employment in self._employed.values():
                employment.cancel()
            await asyncio.gather(*self._employed.values(), return_exceptions=True)
            with suppress(Exception):
                await client.close(timeout=2)

    async def _connect(self, client: Any) -> None:
        try:
            await client
        except (OSError, RuntimeError) as error:
            raise MachineError(
                f"no Dask scheduler answers at {self._address} ({error.__cause__ or error}). "
                "Check the address, tls:// or tcp://, and the certificates"
            ) from error

    async def _take_censuses(self, client: Any) -> None:
        await self._connect(client)
        had_workers = True
        while True:
            try:
                threads = await asyncio.wait_for(client.nthreads(), _SILENCE_SECONDS)
            except Exception as error:  # of many kinds, by how far the client has closed itself
                raise MachineError(
                    f"lost the scheduler at {self._address}; the same command goes on from here"
                ) from error
            self._refused &= {*threads}
            for worker, employment in list(self._employed.items()):
                if worker not in threads:
                    _log.warning(printable(f"Worker {worker} has left; its work goes to others."))
                    employment.cancel()
                if worker not in threads or employment.done():
                    del self._employed[worker]
            for worker in {*threads} - {*self._employed} - self._refused:
                employment = asyncio.create_task(self._employ(client, worker, threads[worker]))
                self._employed[worker] = employment
            if threads and not self._employed:
                raise MachineError(f"every worker at {self._address} was refused")
            if had_workers and not threads:
                _log.warning(f"Waiting for a worker to join {self._address}.")
            had_workers = bool(threads)
            await asyncio.sleep(_CENSUS_SECONDS)

    async def _employ(self, client: Any, worker: str, threads: int) -> None:
        try:
            await self._vet_and_feed(_Worker(client, worker), threads)
        except Exception as error:
            self._seats.pop(worker, None)
            self._strikes[worker] += _STRIKES if isinstance(error, _RefusalError) else 1
            if self._strikes[worker] >= _STRIKES:
                self._refused.add(worker)
                _log.warning(printable(f"Worker {worker} is refused: {str(error) or repr(error)}"))
            else:
                await asyncio.sleep(1)  # if it is going down, the census will show that by then
        finally:
            self._seats.pop(worker, None)

    async def _vet_and_feed(self, worker: "_Worker", threads: int) -> None:
        cores = self._kit.cores if self._kit else 1
        if threads < cores:
            raise _RefusalError(f"a game needs {cores} cores; start it with --nthreads {cores}")
        description = await worker.hire(self._orders)
        if self._description not in (None, description):
            raise _RefusalError(f"it has {description}, and the first worker {self._description}")
        self._description, self._seats[worker.address] = description, threads // cores
        # Dask runs a task in each thread, so only where each needs one core can a second one wait.
        lanes = 2 * threads if cores == 1 else threads // cores
        await _first_of(*(self._feed(worker) for _ in range(lanes)))

    async def _feed(self, worker: "_Worker") -> None:
        while True:
            async with self._room:
                task, future = await self._tasks.get()
                try:
                    result = None if future.done() else pickle.loads(await worker.run(task))
                except BaseException:
                    self._tasks.put_nowait((task, future))
                    raise
            self._strikes.pop(worker.address, None)
            with suppress(InvalidStateError):
                future.set_result(result)


class _Worker:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self.address = client, address

    async def hire(self, orders: bytes) -> str:
        sent = await self._client.scatter(orders, workers=[self.address], hash=False, direct=False)
        self._crew = self._submit(
            call, self._submit(pickle.loads, self._submit(zlib.decompress, sent))
        )
        try:
            succeeded, answer = await self._submit(methodcaller("run", None), self._crew)
        except (ImportError, AttributeError, TypeError) as error:
            raise _RefusalError(f"it lacks this version of kletka ({error})") from error
        if not succeeded:
            raise _RefusalError(answer.decode())
        return str(answer.decode())

    async def run(self, task: bytes) -> bytes:
        succeeded, answer = await self._submit(methodcaller("run", task), self._crew)
        if not succeeded:
            raise MachineError(answer.decode())
        return bytes(answer)

    def _submit(self, function: Callable[..., object], argument: object) -> Any:
        key = f"kletka-{uuid.uuid4().hex}"
        return self._client.submit(function, argument, key=key, workers=[self.address])


class _Pickler(pickle.Pickler):
    """Refers to the kit's contents by their places in it."""

    def __init__(self, file: io.BytesIO, places: dict[int, int]) -> None:
        super().__init__(file)
        self._places = places

    def persistent_id(self, thing: object) -> int | None:
        return self._places.get(id(thing))


async def _first_of(*coroutines: Coroutine[Any, Any, object]) -> None:
    """Runs them all until one ends, and ends as that one did."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    done.pop().result()
