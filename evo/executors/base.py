"""Cuts work into slices for a pool of workers, and puts the results back in order."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any, Protocol

import numpy as np

from envs import Task
from envs.checker import checked_results

Job = tuple[Any, ...]
Poll = Callable[[], None]
POLL_SECONDS = 0.05
MOST_SLICES_PER_WORKER = 256


class Pool(Protocol):
    workers: int
    slice_seconds: float
    """The length of a slice that is worth sending to a worker, and short enough to wait for."""

    def map(self, function: Callable[..., Any], jobs: Sequence[Job], poll: Poll) -> list[Any]:
        """`function(*job)` for each job. It calls `poll` often, and lets what that raises through."""

    def close(self) -> None: ...


def gather(futures: Sequence[Future[Any]], poll: Poll) -> list[Any]:
    pending = set(futures)
    while pending:
        done, pending = wait(pending, POLL_SECONDS, FIRST_EXCEPTION)
        poll()
        for future in done:
            future.result()
    return [future.result() for future in futures]


class Threads:
    slice_seconds = 0.02

    def __init__(self, workers: int) -> None:
        self.workers, self._pool = workers, ThreadPoolExecutor(workers)

    def map(self, function: Callable[..., Any], jobs: Sequence[Job], poll: Poll) -> list[Any]:
        return gather([self._pool.submit(function, *job) for job in jobs], poll)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)  # a running kernel cannot be stopped


class Executor:
    def __init__(self, pool: Pool, poll: Poll) -> None:
        self.pool, self.poll = pool, poll
        self._seconds_per_game: float | None = None

    def slices(self, games: int) -> int:
        """How many slices to cut, judged by how long games have taken so far."""
        workers = self.pool.workers
        if self._seconds_per_game is None:
            return min(games, 16 * workers)
        each = round(games * self._seconds_per_game / self.pool.slice_seconds)
        return min(games, workers * max(1, min(each, MOST_SLICES_PER_WORKER)))

    def map(self, function: Callable[..., Any], jobs: Sequence[Job], games: int) -> list[Any]:
        started = time.perf_counter()
        results = self.pool.map(function, jobs, self.poll)
        self._seconds_per_game = (time.perf_counter() - started) / games
        return results

    def play(self, task: Task, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        """`task.evaluate`, checked. Slices take every n-th genome, because the strong ones play longest."""
        games = len(genomes) * len(seeds)
        across = min(self.slices(games), len(genomes))
        down = min(-(-self.slices(games) // across), len(seeds))
        parts = [np.s_[row::across, column::down] for row in range(across) for column in range(down)]
        jobs = [(genomes[rows], seeds[columns]) for rows, columns in parts]
        results = np.empty((len(genomes), len(seeds), len(task.metrics)))
        for part, result in zip(parts, self.map(partial(_evaluate, task), jobs, games), strict=True):
            results[part] = result
        return results


def _evaluate(task: Task, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    return checked_results(task, genomes.copy(), seeds.copy())  # contiguous, and the task's own to change
