"""Cuts work into slices for a pool of workers, and puts the results back in order."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import nullcontext
from functools import partial
from itertools import pairwise
from typing import Any, Protocol, TypeVar

import numpy as np

from envs.checker import checked_results
from envs.fixtures import Fixtures
from envs.play import Play
from envs.players import Evolved, Player
from genomes.errors import exits_refused

Job = tuple[Any, ...]
Poll = Callable[[], None]
Result = TypeVar("Result")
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


def in_background(call: Callable[[], Result], poll: Poll = lambda: None) -> Result:
    """Waits for a long call into a library, which would not notice Ctrl-C itself. If that comes, it is left behind."""
    future: Future[Result] = Future()

    def work() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return gather([future], poll)[0]


class Threads:
    slice_seconds = 0.05

    def __init__(self, workers: int) -> None:
        self.workers, self._pool = workers, ThreadPoolExecutor(workers)
        self.submit = self._pool.submit

    def map(self, function: Callable[..., Any], jobs: Sequence[Job], poll: Poll) -> list[Any]:
        return gather([self._pool.submit(function, *job) for job in jobs], poll)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)  # a running kernel cannot be stopped


class Executor:
    def __init__(self, pool: Pool, poll: Poll) -> None:
        self.pool, self.poll = pool, poll
        self._seconds_per_game: float | None = None
        self._is_call_quick = False

    def slices(self, games: int) -> int:
        """How many slices to cut, judged by how long games have taken so far."""
        workers = self.pool.workers
        if self._seconds_per_game is None:
            return min(games, 16 * workers)
        each = round(games * self._seconds_per_game / self.pool.slice_seconds)
        return min(games, workers * max(1, min(each, MOST_SLICES_PER_WORKER)))

    def play(self, play: Play, players: Player, fixtures: Fixtures) -> np.ndarray:
        """`play.play`, checked, of shape (players, *fixtures.shape, metrics).

        Slices take every n-th genome, because the strong ones play longest.
        """
        games, listed = len(players) * fixtures.size, fixtures.ravel()
        slices = self.slices(games)
        across = min(-(-slices // len(listed)) if play.shares_fixtures else slices, len(players))
        down = min(-(-slices // across), len(listed))
        ends = [len(listed) * part // down for part in range(down + 1)]
        parts = [np.s_[row::across, start:end] for row in range(across) for start, end in pairwise(ends)]
        jobs = [(_some_of(players, rows), listed[columns]) for rows, columns in parts]
        started = time.perf_counter()
        played = self.pool.map(partial(_play_slice, play), jobs, self.poll)
        self._seconds_per_game = (time.perf_counter() - started) / games
        results = np.empty((len(players), len(listed), len(play.metrics)))
        for part, result in zip(parts, played, strict=True):
            results[part] = result
        return results.reshape(len(players), *fixtures.shape, -1)

    def interruptibly(self, call: Callable[[], Result]) -> Result:
        """For an algorithm's update. One that was quick last time is not worth a thread."""
        started = time.perf_counter()
        result = call() if self._is_call_quick else in_background(call, self.poll)
        self._is_call_quick = time.perf_counter() - started < POLL_SECONDS
        return result


def _some_of(players: Player, rows: slice) -> Player:
    return players.with_genomes(players.genomes[rows]) if isinstance(players, Evolved) else players


_python_games = threading.Lock()  # they may seed a global generator, so a process plays one at a time


def _play_slice(play: Play, players: Player, fixtures: Fixtures) -> np.ndarray:
    with nullcontext() if play.is_compiled(players) else _python_games, exits_refused():
        return checked_results(play, players, fixtures)
