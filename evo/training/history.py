"""Each generation's figures: every metric for the population, its elites, its best, and the champion."""

from collections.abc import Sequence

import numpy as np
from deap import tools

from evo.storage.run import Arrays
from evo.training.race import Standings

GROUPS = {"mean": "population", "elite": "elites", "best": "best of generation", "champion": "champion (validation)"}


class History:
    def __init__(self, metrics: Sequence[str], elite_count: int, past: Arrays) -> None:
        self.metrics, self.logbook = metrics, tools.Logbook()
        self.statistics = tools.Statistics()  # compiled over the metrics' columns, each ranked best first
        self.statistics.register("mean", lambda columns: [column.mean() for column in columns])
        self.statistics.register("elite", lambda columns: [column[:elite_count].mean() for column in columns])
        self.statistics.register("best", lambda columns: [column[0] for column in columns])
        for values in zip(*past.values(), strict=True):
            self.logbook.record(**dict(zip(past, map(float, values), strict=True)))

    def record(self, standings: Standings, champion_means: np.ndarray) -> None:
        groups = self.statistics.compile(column[standings.order] for column in standings.means.T)
        groups["champion"] = champion_means
        self.logbook.record(
            **{f"{group}_{name}": float(groups[group][at]) for at, name in enumerate(self.metrics) for group in GROUPS}
        )

    @property
    def latest(self) -> dict[str, float]:
        return dict(self.logbook[-1])

    def arrays(self) -> Arrays:
        return {name: np.array(self.logbook.select(name)) for name in self.latest}
