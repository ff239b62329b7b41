"""Each generation's figures: every metric for the population, its elites, its best and the champion."""

from array import array
from collections.abc import Mapping
from math import isclose, nan

import numpy as np

from evo.algorithms.results import Results
from genomes import InputError

GROUPS = {"mean": "population", "elite": "elites", "best": "best of generation", "champion": "champion (validation)"}
EFFORTS = ("games", "seconds")  # of training, so far


def figures_of(
    results: Results, elite_count: int, champion_means: np.ndarray, of_algorithm: Mapping[str, float]
) -> dict[str, float]:
    columns = np.ascontiguousarray(results.means.T)
    groups = {
        "mean": columns.mean(axis=1),
        "elite": columns.take(results.order[:elite_count], axis=1).mean(axis=1),
        "best": columns[:, results.order[0]],
        "champion": champion_means,
    }
    figures = {f"{group}_{name}": float(groups[group][at]) for at, name in enumerate(results.names) for group in GROUPS}
    if taken := of_algorithm.keys() & {"generation", *EFFORTS, *figures}:
        raise InputError(f"The history has a figure named {taken.pop()!r} already. Rename the algorithm's.")
    return figures | dict(of_algorithm)


class History:
    """A column for each figure. It is NaN for the generations in which the game or the algorithm did not give it."""

    def __init__(self, past: Mapping[str, np.ndarray]) -> None:
        self._columns = {name: array("d", values) for name, values in past.items()}

    def record(self, generation: int, figures: Mapping[str, float]) -> None:
        for name in figures:
            if name not in self._columns:
                self._columns[name] = array("d", [nan] * (generation - 1))
        for name, column in self._columns.items():
            column.append(figures.get(name, nan))

    @property
    def latest(self) -> dict[str, float]:
        return {name: column[-1] for name, column in self._columns.items()}

    def is_flat(self, metric: str) -> bool:
        """Whether each generation's best did just what its population did."""
        best, mean = (self._columns[f"{group}_{metric}"] for group in ("best", "mean"))
        return all(isclose(one, other, rel_tol=1e-12) for one, other in zip(best, mean, strict=True))

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: np.array(column) for name, column in self._columns.items()}
