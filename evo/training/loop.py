"""Drives an evolution: when it stops, when it is saved, and what happens on a signal or an error."""

import math
import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from evo.analysis.statistics import summarise
from evo.executors import Executor
from evo.progress import progress_bar
from evo.seeds import FRESH, game_seeds
from evo.storage import checkpoint
from evo.storage.run import Run
from evo.training.evolution import Evolution
from evo.training.hall import Hall
from genomes import InputError

Callback = Callable[[dict[str, float]], object]


class Loop:
    def __init__(self, evolution: Evolution, executor: Executor, minutes: float | None) -> None:
        self.evolution, self.executor, self.config = evolution, executor, evolution.config
        self.started = self.saved_at = time.monotonic()
        self.deadline = self.started + 60 * minutes if minutes else math.inf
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
                path = shlex.quote(str(self.evolution.run.path))
                error.add_note(f"Generation {self.saved_generation} is saved. To go on: evo resume {path}")
            raise

    def _evolve(self, last_generation: float, callback: Callback | None, progress: bool) -> None:
        evolution = self.evolution
        with progress_bar("starting (the first run ever also compiles)", shown=progress) as show:
            while evolution.generation < last_generation and not evolution.reached_target():
                evolution.advance(self.executor.play)
                if not self.saved_generation or time.monotonic() - self.saved_at >= self.config.save_every_seconds:
                    self._save(evolution.hall)
                figures = {"generation": evolution.generation, **evolution.history.latest}
                time_spent = (time.monotonic() - self.started) / (self.deadline - self.started)
                show(min(1.0, max(evolution.generation / last_generation, time_spent)), self._describe)
                asked_to_stop = callback is not None and callback(figures)
                if asked_to_stop or time.monotonic() >= self.deadline:
                    return

    def _describe(self) -> str:
        latest, names = self.evolution.history.latest, self.evolution.task.objectives
        champion = ", ".join(f"{name} {latest[f'champion_{name}']:.4g}" for name in names)
        elites = ", ".join(f"{latest[f'elite_{name}']:.4g}" for name in names)
        return f"generation {self.evolution.generation}: champion {champion} (elites {elites})"

    def _finish(self) -> Run:
        evolution, games = self.evolution, self.config.test_games
        hall, task = evolution.closing_hall(self.executor.play), evolution.test_task()
        results = self.executor.play(task, hall.genomes[0][None], game_seeds(self.config.seed, FRESH, games))[0]
        return self._save(hall, summarise({name: results[:, [at]] for at, name in enumerate(task.metrics)}))

    def _save(self, hall: Hall, test: dict[str, Any] | None = None) -> Run:
        run = self.evolution.snapshot(hall)
        run.seconds += time.monotonic() - self.started
        run.test = test or {}
        checkpoint.save(run)
        self.saved_at, self.saved_generation = time.monotonic(), run.generation
        return run
