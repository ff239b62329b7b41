"""How a generation played."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from genomes.errors import unknown

TIE_BREAK = 1e-8  # the weight of each further objective, against the one before it


@dataclass(frozen=True, eq=False)
class Results:
    """What `tell` gets. Every array has a row per genome, in the order in which `ask` gave them.

    `results.fitness` is one number each, and `results["moves"]` any metric's mean.

    Attributes:
        names: The metrics.
        means: Of shape (genomes, metrics), over the games that each genome played.
        objectives: Of shape (genomes, objectives), signed so that more is better.
        games: How many seeds each played. In a race, those that dropped out played fewer.
        order: The rows, best first.
    """

    names: Sequence[str]
    means: np.ndarray
    objectives: np.ndarray
    games: np.ndarray
    order: np.ndarray

    def __getitem__(self, metric: str) -> np.ndarray:
        if metric not in self.names:
            raise unknown("metric", metric, self.names)
        return self.means[:, self.names.index(metric)]

    def copy(self) -> "Results":
        return Results(
            list(self.names), *(each.copy() for each in (self.means, self.objectives, self.games, self.order))
        )

    @cached_property
    def fitness(self) -> np.ndarray:
        """The first objective's mean, signed so that more is better, with later objectives breaking its ties.

        Those that dropped out of a race met other games, which may have been easier. If need be they are lowered
        together, so that none stands above a genome that outlasted it.
        """
        fitness = self.objectives[:, 0].copy()
        for place, column in enumerate(self.objectives.T[1:], 1):
            fitness += TIE_BREAK**place * np.arcsinh(column)
        if self.games.min() == self.games.max():
            return fitness
        floor = np.inf
        for games in np.unique(self.games)[::-1]:
            rows = self.games == games
            if (excess := fitness[rows].max() - floor) >= 0:
                fitness[rows] -= excess + TIE_BREAK * max(1.0, abs(floor))
            floor = fitness[rows].min()
        return fitness

    @property
    def finalists(self) -> np.ndarray:
        """The rows that played every game, best first."""
        return self.order[self.games[self.order] == self.games.max()]


def best_first(*columns: np.ndarray) -> np.ndarray:
    """Rows by the first column, with ties broken by later columns and then by position."""
    keys = []
    for column in columns[::-1]:
        small = column.clip(-32_000, 32_000).astype(np.int16)  # NumPy sorts these ten times faster
        keys.append(-small if (small == column).all() else -column)
    return np.lexsort(keys)


def shared_ranks(fitness: np.ndarray) -> np.ndarray:
    """From 0 for the worst. Equals share the mean of their ranks."""
    ascending = np.sort(fitness)
    return (np.searchsorted(ascending, fitness, "left") + np.searchsorted(ascending, fitness, "right") - 1) / 2
