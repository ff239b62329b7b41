"""Evaluation on a Dask cluster. Dask itself runs again the work of a worker that dies."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any

from evo.executors.base import Job, Poll, gather
from evo.executors.errors import call_remotely
from genomes.errors import InputError, needs_extra

with needs_extra("dask", "--scheduler"):
    import distributed

CONNECT_SECONDS = 5
WORKERLESS_SECONDS = 30
CHECK_SECONDS = 1.0


class Cluster:
    slice_seconds = 0.25

    def __init__(self, scheduler: "str | distributed.Client") -> None:
        self._owns_client = not isinstance(scheduler, distributed.Client)
        if isinstance(scheduler, distributed.Client):
            self._client = scheduler
        else:
            try:
                self._client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError) as error:
                raise InputError(
                    f"Cannot reach a Dask scheduler at {scheduler} ({error}). Start one with `dask scheduler`."
                ) from None
        self._address, self.workers = self._client.scheduler.address, 1
        self._checked_at = self._staffed_at = time.monotonic()
        self._count_workers()

    def _lost(self) -> InputError:
        return InputError(f"Lost the Dask scheduler at {self._address}. Start it again, then `evo resume` the run.")

    def _count_workers(self) -> None:
        self._checked_at = time.monotonic()
        try:
            threads = sum(self._client.sync(self._client.scheduler.ncores, callback_timeout=CONNECT_SECONDS).values())
        except (OSError, AttributeError):  # a client that has lost its scheduler sets it to None
            raise self._lost() from None
        if threads:
            self.workers, self._staffed_at = threads, self._checked_at
        elif self._checked_at - self._staffed_at > WORKERLESS_SECONDS:
            raise InputError(f"The scheduler at {self._address} has no workers. Start some with `dask worker`.")

    def map(self, function: Callable[..., Any], jobs: Sequence[Job], poll: Poll) -> list[Any]:
        if self._client.status != "running":
            raise self._lost()

        def watch() -> None:
            poll()
            if time.monotonic() - self._checked_at > CHECK_SECONDS:
                self._count_workers()

        executor = self._client.get_executor(pure=False)
        try:
            return gather([executor.submit(call_remotely, function, *job) for job in jobs], watch)
        except distributed.KilledWorker:
            raise InputError("The task keeps killing the Dask workers that run it. See their logs.") from None
        except (CancelledError, distributed.comm.CommClosedError):
            raise self._lost() from None
        finally:
            with suppress(Exception):  # cancels what is still running, if there is a scheduler left to tell
                executor.shutdown(wait=False)

    def close(self) -> None:
        if self._owns_client:
            with suppress(OSError):
                self._client.close(timeout=2)
