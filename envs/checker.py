"""Tells a task's author when the task breaks the protocol."""

from typing import Any

import numpy as np

from envs.task import Task
from genomes import InputError, gene_count


def checked_results(task: Task, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """`task.evaluate`, refused unless it has the right shape and is finite."""
    results: Any = np.asarray(task.evaluate(genomes, seeds))
    expected = (len(genomes), len(seeds), len(task.metrics))
    if results.shape != expected or results.dtype.kind not in "biuf":
        raise InputError(
            f"The task must return numbers of shape (genomes, seeds, metrics) = {expected}; "
            f"got {results.dtype} of shape {results.shape}."
        )
    if not np.isfinite(results).all():
        _, game, metric = np.argwhere(~np.isfinite(results))[0]
        raise InputError(f"The task returned a NaN or an infinity for {task.metrics[metric]!r} on seed {seeds[game]}.")
    return results


def check_task(task: Task) -> None:
    """Plays a few games, and raises `InputError` if the task is malformed or not reproducible from its seeds."""
    for network in task.networks.values():
        network.check()
    if not task.objectives or not set(task.objectives) <= set(task.metrics):
        raise InputError(f"The task's objectives {list(task.objectives)} must be among its metrics {task.metrics}.")
    genomes, seeds = np.random.default_rng(0).uniform(-1, 1, (3, gene_count(task.networks))), np.array([1, 2])
    together = checked_results(task, genomes.copy(), seeds.copy())
    if not np.array_equal(together, checked_results(task, genomes.copy(), seeds.copy())):
        raise InputError(
            "The task is not reproducible: the same genomes and seeds gave different results. "
            "Draw all randomness from the seed, as in numpy.random.default_rng(seed)."
        )
    if not np.array_equal(together[-1:, -1:], checked_results(task, genomes[-1:].copy(), seeds[-1:].copy())):
        raise InputError(
            "The task is not reproducible: a game's result changed with the other games in the same call. "
            "Start every game afresh from its own seed."
        )
