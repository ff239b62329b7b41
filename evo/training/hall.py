"""The hall of fame: the genomes that did best on validation games. Its first member is the champion."""

from typing import NamedTuple

import numpy as np

from evo.algorithms.results import best_first
from evo.executors import Executor
from evo.training.contest import Contest
from evo.training.race import race

SIZE = 3


class Hall(NamedTuple):
    genomes: np.ndarray  # best first
    means: np.ndarray

    def emptied(self) -> "Hall":
        return Hall(self.genomes[:0], self.means[:0])

    def after(
        self, executor: Executor, contest: Contest, contenders: np.ndarray, seeds: np.ndarray, rounds: int
    ) -> "Hall":
        """The hall once the contenders have raced for a place in it. A tie goes to the earlier member."""
        results = race(executor, contest, contenders, seeds, rounds)
        finalists = results.finalists[:SIZE]
        genomes = np.vstack([self.genomes, contenders[finalists]])
        means = np.vstack([self.means, results.means[finalists]])
        members: list[int] = []
        for row in best_first(*contest.objectives(means).T):
            if not any(np.array_equal(genomes[row], genomes[member]) for member in members):
                members.append(row)
        return Hall(genomes[members[:SIZE]], means[members[:SIZE]])
