"""Ranks genomes by successive halving: few games for those that are plainly bad, many for the contenders."""

import numpy as np

from evo.algorithms.results import Results, best_first
from evo.executors import Executor
from evo.training.contest import Contest


def race(
    executor: Executor, contest: Contest, genomes: np.ndarray, seeds: np.ndarray, rounds: int, team: int = 1
) -> Results:
    """After each round the worse half drops out, and the rest double their games, up to all of `seeds`.

    Each `team` successive rows go on or drop out together.
    """
    totals, played = np.zeros((len(genomes), len(contest.metrics))), np.zeros(len(genomes))
    running: np.ndarray | slice = slice(None)
    used = 0
    for games in sorted({max(1, len(seeds) >> halvings) for halvings in range(rounds)}):
        totals[running] += contest.results(executor, genomes[running], seeds[used:games]).sum(axis=1)
        played[running] = games
        used = games
        means = totals / played[:, None]
        objectives = contest.objectives(means)
        results = Results(contest.names, means, objectives, played, best_first(played, *objectives.T))
        if games < len(seeds):
            running = _better_half(results.finalists, team)
    return results


def _better_half(ranked: np.ndarray, team: int) -> np.ndarray:
    """A team ranks as its best member does."""
    teams, first_places = np.unique(ranked // team, return_index=True)
    survivors = teams[np.argsort(first_places)][: (len(teams) + 1) // 2]
    return ranked[np.isin(ranked // team, survivors)]
