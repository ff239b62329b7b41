"""Ranks genomes by successive halving: few games for those that are plainly bad, many for the contenders."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from envs import Task

Play = Callable[[Task, np.ndarray, np.ndarray], np.ndarray]


class Standings(NamedTuple):
    means: np.ndarray  # (genomes, metrics), over the games that each genome played
    fitness: np.ndarray  # (genomes, 1 + objectives): games played, then each objective with more being better
    order: np.ndarray  # the genomes' rows, best first

    @property
    def finalists(self) -> np.ndarray:
        """The rows that played every game, best first."""
        played = self.fitness[self.order, 0]
        return self.order[played == played[0]]


def objectives(task: Task, means: np.ndarray) -> np.ndarray:
    return means[..., [task.metrics.index(name) for name in task.objectives]] * list(task.objectives.values())


def best_first(fitness: np.ndarray) -> np.ndarray:
    """Rows by their first column, with ties broken by later columns and then by position."""
    keys = []
    for column in fitness.T[::-1]:
        small = column.clip(-32_000, 32_000).astype(np.int16)  # NumPy sorts these ten times faster
        keys.append(-small if (small == column).all() else -column)
    return np.lexsort(keys)


def race(play: Play, task: Task, genomes: np.ndarray, seeds: np.ndarray, rounds: int) -> Standings:
    """After each round the worse half drops out, and the rest double their games, up to all of `seeds`."""
    totals, played = np.zeros((len(genomes), len(task.metrics))), np.zeros((len(genomes), 1))
    running: np.ndarray | slice = slice(None)
    used, count = 0, len(genomes)
    for games in sorted({max(1, len(seeds) >> halvings) for halvings in range(rounds)}):
        totals[running] += play(task, genomes[running], seeds[used:games]).sum(axis=1)
        played[running] = used = games
        means = totals / played
        fitness = np.hstack([played, objectives(task, means)])
        order = best_first(fitness)
        count = (count + 1) // 2
        running = order[:count]
    return Standings(means, fitness, order)
