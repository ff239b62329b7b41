"""Drives an evolution: when it stops, when it is saved, and what happens on a signal or an error."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from evo.analysis.statistics import summarise
from evo.executors import Executor
from evo.progress import progress_bar
from evo.storage import checkpoint
from evo.storage.files import Claim, InUse, quoted, shown
from evo.storage.run import Run
from evo.training.evolution import Evolution
from evo.training.hall import Hall
from genomes import InputError
from genomes.jit.internals import compile_seconds


class Generation(dict[str, float]):
    """What a callback gets: the generation's figures by their names in the history, and its `"generation"`.

    Attributes:
        genomes: Of shape (population, genes), best first.
        means: Each metric's mean for those genomes, by name.
        champion: The champion's genome so far.
    """

    def __init__(self, evolution: Evolution) -> None:
        super().__init__({"generation": evolution.generation, **evolution.history.latest})
        self._genomes, self._results = evolution.genomes, evolution.results
        self.champion = evolution.hall.genomes[0].copy()

    @cached_property
    def genomes(self) -> np.ndarray:
        return self._genomes[self._results.order]

    @cached_property
    def means(self) -> dict[str, np.ndarray]:
        return {name: self._results[name][self._results.order] for name in self._results.names}


Callback = Callable[[Generation], object]


def _working_seconds() -> float:
    """A clock that stands still while code is compiled."""
    return time.monotonic() - compile_seconds()


class Loop:
    def __init__(self, evolution: Evolution, executor: Executor, claim: Claim, minutes: float | None) -> None:
        self.claim = claim
        self.evolution, self.executor, self.config = evolution, executor, evolution.config
        self.started = self.saved_at = _working_seconds()
        self.seconds_allowed = 60 * minutes if minutes else math.inf
        self.saved_generation = evolution.generation

    def run(self, last_generation: float, callback: Callback | None, progress: bool) -> Run:
        try:
            self._evolve(last_generation, callback, progress)
            return self._finish()
        except BaseException as error:
            if self.evolution.generation > self.saved_generation:
                with suppress(InputError):  # the first error is the one to report
                    self._save(self.evolution.hall)
            if self.saved_generation:
                path = quoted(shown(self.evolution.run.path))
                advice = f" To go on: evo resume {path}" if self.evolution.search.can_resume else ""
                error.add_note(f"Generation {self.saved_generation} is saved.{advice}")
            raise

    def _evolve(self, last_generation: float, callback: Callback | None, progress: bool) -> None:
        evolution = self.evolution
        with progress_bar("starting (the first run ever also compiles)", shown=progress) as show:
            while evolution.generation < last_generation and not evolution.reached_target():
                evolution.advance(self.executor, self._seconds)
                if not self.saved_generation or _working_seconds() - self.saved_at >= self.config.save_every_seconds:
                    with suppress(InUse):  # a later save will do
                        self._save(evolution.hall)
                time_spent = (_working_seconds() - self.started) / self.seconds_allowed
                show(min(1.0, max(evolution.generation / last_generation, time_spent)), self._describe)
                asked_to_stop = callback is not None and callback(Generation(evolution))
                if asked_to_stop or time_spent >= 1:
                    return

    def _seconds(self) -> float:
        return self.evolution.run.seconds + _working_seconds() - self.started

    def _describe(self) -> str:
        evolution = self.evolution
        latest, names = evolution.history.latest, evolution.test_play.objectives
        champion = ", ".join(f"{name} {latest[f'champion_{name}']:.4g}" for name in names)
        elites = ", ".join(f"{latest[f'elite_{name}']:.4g}" for name in names)
        others = "every genome ties" if evolution.is_all_ties() else f"elites {elites}"
        return f"generation {evolution.generation}: champion {champion} ({others})"

    def _finish(self) -> Run:
        hall = self.evolution.closing_hall(self.executor)
        results = self.evolution.fresh_results(self.executor, hall.genomes[0])
        metrics = self.evolution.contest.metrics
        return self._save(hall, summarise({metric: results[:, [column]] for column, metric in enumerate(metrics)}))

    def _save(self, hall: Hall, test: dict[str, Any] | None = None) -> Run:
        run = self.evolution.snapshot(hall)
        run.seconds = self._seconds()
        run.test = test or {}
        if run.generation > run.config.generations:  # it was extended by the minute
            run.config = run.config.model_copy(update={"generations": run.generation})
        self.claim.renew()
        try:
            checkpoint.save(run)
        finally:
            self.saved_at = _working_seconds()
        self.saved_generation = run.generation
        return run
