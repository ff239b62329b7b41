"""A game and its schedule, as evolution sees them: genomes and seeds go in, and a row of metrics comes out."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from envs.fixtures import Schedule
from envs.metrics import Metric, names_of
from envs.play import Play
from envs.players import Evolved
from evo.executors import Executor


@dataclass(frozen=True)
class Contest:
    play: Play
    schedule: Schedule
    entrant: Evolved  # any genome of the run: the others differ from it only in their genes

    @cached_property
    def metrics(self) -> tuple[Metric, ...]:
        return self.schedule.metrics(self.play.metrics)

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.metrics)

    def results(self, executor: Executor, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        """Of shape (genomes, seeds, metrics)."""
        games = executor.play(self.play, self.entrant.with_genomes(genomes), self.schedule.deal(seeds))
        return self.schedule.per_seed(games, self.play.metrics)

    def objectives(self, means: np.ndarray) -> np.ndarray:
        """The columns that rank genomes, signed so that more is better."""
        signs = self.play.objectives
        return means[..., [self.names.index(name) for name in signs]] * list(signs.values())

    def enrol(self, champion: np.ndarray, capacity: int) -> "Contest":
        schedule = self.schedule.enrol(self.entrant.with_genomes(champion[None].copy()), capacity)
        return self if schedule is self.schedule else replace(self, schedule=schedule)

    def testing(self, play: Play) -> "Contest":
        """The same opponents in another form of the game, with no handicaps."""
        return replace(self, play=play, schedule=self.schedule.for_testing())

    def reporting(self) -> "Contest":
        return replace(self, play=self.play.for_reporting(), schedule=self.schedule.for_reporting())
