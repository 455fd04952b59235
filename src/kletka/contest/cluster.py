"""The Dask cluster of `serve --cluster`. Each process that has work for it joins it by itself."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from kletka.arena import cluster
from kletka.arena.cluster.setup import Setup
from kletka.errors import MachineError, extra

if TYPE_CHECKING:
    from kletka.arena.cluster.executor import Cluster

_SECONDS_WITHOUT_WORKER = 60
_Result = TypeVar("_Result")

address: str | None = None

_connections = ExitStack()
_joined: "dict[int, Cluster]" = {}  # by the cores that a task needs


def use(given: str | None) -> None:
    """Before the jobs are forked. Nothing connects yet, as Dask's threads wouldn't survive that."""
    global address
    if given:
        with extra("cluster"):
            from kletka.arena.cluster.connection import parse_address
        parse_address(given)
    address = given


@contextmanager
def joined(cores: int = 1) -> Iterator["Cluster"]:
    """The connection is kept for the next use, unless it fails."""
    if cores not in _joined:
        (setup := Setup()).cores = cores
        _joined[cores] = _connections.enter_context(cluster.join(address or "", setup))
    try:
        require_worker(_joined[cores])
        yield _joined[cores]
    except MachineError:
        _joined.clear()
        _connections.close()
        raise


def require_worker(dask: "Cluster") -> None:
    end = time.monotonic() + _SECONDS_WITHOUT_WORKER
    while not dask.jobs():
        if time.monotonic() > end:
            raise MachineError(f"the cluster at {address} has no worker that can be used")
        time.sleep(0.1)


def run(task: Callable[[], _Result], cores: int = 1) -> _Result:
    """On a worker."""
    with joined(cores) as dask:
        future = dask.submit(partial(_with_fault_as_value, task))
        while not wait([future], 1).done:
            require_worker(dask)
        result = future.result()
    if isinstance(result, Exception):
        raise result
    return result


def _with_fault_as_value(task: Callable[[], _Result]) -> _Result | Exception:
    """A fault that one entry brings about each time must not count against the worker."""
    try:
        return task()
    except (MachineError, OSError) as error:
        return MachineError(f"on the cluster: {error}")
