"""Lets an algorithm share its own work among the run's threads, which are idle while it breeds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise

from evo.executors.base import Pool, Threads

LEAST_SHARE = 50_000  # numbers; fewer are done before a thread wakes

_threads: ContextVar[Threads | None] = ContextVar("threads", default=None)


@contextmanager
def helped_by(pool: Pool) -> Iterator[None]:
    token = _threads.set(pool if isinstance(pool, Threads) else None)
    try:
        yield
    finally:
        _threads.reset(token)


def share_out(work: Callable[[int, int], object], rows: int, row_length: int) -> None:
    """Calls `work(first, last)` for ranges that cover the rows. What it does must not depend on how they are cut."""
    threads = _threads.get()
    parts = min(threads.workers if threads else 1, rows * row_length // LEAST_SHARE)
    if not threads or parts < 2:
        work(0, rows)
        return
    own, *others = pairwise(rows * part // parts for part in range(parts + 1))
    futures = [threads.submit(work, *each) for each in others]
    work(*own)
    for future in futures:
        future.result()
