"""Where slices of the work run: on threads, on processes or on a Dask cluster. Never what they compute."""

import multiprocessing
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numba

from evo.executors.base import Executor, Pool, Threads, in_background
from evo.executors.helping import helped_by
from evo.executors.signals import deferred_signals
from genomes.errors import InputError, unknown

__all__ = ["Executor", "in_background", "open_executor", "worker_count"]

MAX_WORKERS = 1024
HANG_AFTER_FORK = ("jax", "tensorflow")


def worker_count(workers: int | None) -> int:
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"--workers must be from 1 to {MAX_WORKERS}; got {workers}.")
    return workers or numba.config.NUMBA_DEFAULT_NUM_THREADS  # the cores that this process may use


@contextmanager
def open_executor(
    compiled: bool, workers: int | None, backend: str | None = None, scheduler: Any = None, log: Path | None = None
) -> Iterator[Executor]:
    """While it is open, Ctrl-C and SIGTERM take effect between slices. Workers log to `log`, or else to stderr."""
    if scheduler is not None and (workers or backend):
        raise InputError("--workers and a backend would have no effect on a Dask cluster. Leave them out.")
    unforkable = [name for name in HANG_AFTER_FORK if name in sys.modules]
    if unforkable and backend == "fork":
        raise InputError(f'{unforkable[0]} hangs in a forked process. Use backend="spawn".')
    workers = worker_count(workers)
    backend = backend or ("threads" if compiled else "fork" if sys.platform == "linux" and not unforkable else "spawn")
    backends = ["threads", *(name for name in ("fork", "spawn") if name in multiprocessing.get_all_start_methods())]
    pool: Pool
    if scheduler is not None:
        from evo.executors.cluster import Cluster

        pool = Cluster(scheduler)
    elif backend not in backends:
        raise unknown("backend", backend, backends)
    elif backend == "threads":
        pool = Threads(workers)
    else:
        from evo.executors.processes import Processes

        pool = Processes(workers, backend, log)
    with deferred_signals() as check_signals, closing(pool), helped_by(pool):
        yield Executor(pool, check_signals)
