"""A Dask cluster as a `concurrent.futures` executor. Only `join` loads Dask, which is slow."""

from contextlib import closing
from typing import TYPE_CHECKING

from kletka.arena.cluster.setup import Setup
from kletka.errors import extra
from kletka.sandbox.backend import require_linux

if TYPE_CHECKING:
    from kletka.arena.cluster.executor import Cluster

# Longer than a local batch, as each costs the scheduler, the worker and the client a few ms.
BATCH_SECONDS = 0.5


def join(address: str, setup: Setup | None = None, jobs: int | None = None) -> "closing[Cluster]":
    """`jobs` caps how many tasks run at once."""
    require_linux()
    with extra("cluster"):
        from kletka.arena.cluster.connection import connect
        from kletka.arena.cluster.executor import Cluster

    return closing(Cluster(connect(address), setup or Setup(), jobs))
