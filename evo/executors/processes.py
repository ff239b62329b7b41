"""Worker processes for Python tasks. They may be killed, and they never outlive their parent."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import cloudpickle
from threadpoolctl import threadpool_limits

from evo.executors.base import Job, Poll, gather
from evo.executors.errors import call_remotely
from evo.executors.logs import LogRelay
from genomes import InputError

ATTEMPTS = 4
MOST_ON_WINDOWS = 61


class Processes:
    slice_seconds = 0.04

    def __init__(self, workers: int, start_method: str, log: Path | None) -> None:
        self.workers = min(workers, MOST_ON_WINDOWS) if sys.platform == "win32" else workers
        self._context, self._log = multiprocessing.get_context(start_method), log
        self._open()

    def _open(self) -> None:
        self._relay, self._busy = LogRelay(self._context, self._log), False
        self._pool = ProcessPoolExecutor(self.workers, self._context, _start_worker, (self._relay.make_handler,))
        self._pool.submit(int)  # forks now, before a progress bar's thread can be caught holding a lock

    def map(self, function: Callable[..., Any], jobs: Sequence[Job], poll: Poll) -> list[Any]:
        payload = cloudpickle.dumps(function)  # unlike pickle, it carries what a notebook defines
        for _ in range(ATTEMPTS):
            with suppress(BrokenProcessPool):  # results depend on the jobs alone, so they can simply be run again
                self._busy = True
                results = gather([self._pool.submit(_work, payload, job) for job in jobs], poll)
                self._busy = False
                return results
            self.close()
            self._open()
        raise InputError(
            f"Worker processes died {ATTEMPTS} times on the same games: the task crashes them, or memory ran out. "
            'Where processes are spawned, a script must also train under `if __name__ == "__main__":`.'
        )

    def close(self) -> None:
        if self._busy:
            self._relay.settle()
            for process in list((self._pool._processes or {}).values()):  # public only from Python 3.14
                process.kill()
        self._pool.shutdown(cancel_futures=True)
        self._relay.close()


def _start_worker(make_handler: Callable[[], logging.Handler]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threadpool_limits(1)
    logging.root.handlers = [make_handler()]
    logging.root.setLevel(min(logging.root.level, logging.INFO))
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


_unpack = lru_cache(maxsize=4)(cloudpickle.loads)


def _work(payload: bytes, job: Job) -> Any:
    return call_remotely(_unpack(payload), *job)
