"""CMA-ES, from `deap.cma`."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from deap import cma
from threadpoolctl import ThreadpoolController

from evo.algorithms.base import Individual, seeded_globals
from evo.config import AlgorithmSettings
from evo.training.race import Standings
from genomes import InputError

LEAST_POPULATION = 4
# Past these the search has converged or run away, and would soon break down in rounding errors. It starts again there.
SHORTEST_AXIS, LONGEST_AXIS, MOST_SKEW = 1e-14, 1e14, 1e7
_STATE = ("centroid", "sigma", "pc", "ps", "C", "B", "diagD", "update_count")


class Cma:
    def __init__(self, settings: AlgorithmSettings, population: int, genes: int, origin: np.ndarray | None) -> None:
        if population < LEAST_POPULATION:
            raise InputError(f"A population of {population} is too small to breed: CMA-ES needs {LEAST_POPULATION}.")
        # Linear algebra rounds differently on different numbers of threads, so it gets one.
        self._one_thread = ThreadpoolController().select(user_api="blas")
        self._start_at = partial(cma.Strategy, sigma=settings.sigma, lambda_=population)
        self.strategy = self._start_at(np.zeros(genes) if origin is None else origin)
        self.elite_count = self.strategy.mu

    @staticmethod
    def numbers_held(population: int, genes: int) -> int:
        return 10 * genes * (genes + population)

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        with seeded_globals(rng), self._one_thread.limit(limits=1):
            return np.array(self.strategy.generate(np.asarray))

    def tell(self, genomes: np.ndarray, standings: Standings) -> None:
        with self._one_thread.limit(limits=1), np.errstate(invalid="ignore"):
            self.strategy.update([Individual(genomes[row], standings.fitness[row]) for row in standings.order])
            axes = self.strategy.sigma * self.strategy.diagD
            if not max(SHORTEST_AXIS, axes.max() / MOST_SKEW) < axes.min() < LONGEST_AXIS:  # true of a NaN too
                self.strategy = self._start_at(self.strategy.centroid)
        self._pack()

    def _pack(self) -> None:
        """Products round differently in different memory layouts; this is the one that a checkpoint gives back."""
        self.strategy.B = np.ascontiguousarray(self.strategy.B)
        self.strategy.BD = self.strategy.B * self.strategy.diagD

    def favourites(self) -> list[np.ndarray]:
        return [self.strategy.centroid]  # it averages out the noise, and is usually better than any sample

    def state(self) -> dict[str, np.ndarray]:
        return {name: np.asarray(getattr(self.strategy, name)) for name in _STATE}

    def restore(self, state: Mapping[str, np.ndarray], genomes: np.ndarray, standings: Standings) -> None:
        for name in _STATE:
            setattr(self.strategy, name, state[name] if state[name].ndim else state[name].item())
        self._pack()
