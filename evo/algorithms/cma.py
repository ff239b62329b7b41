"""CMA-ES (Hansen and Ostermeier, 2001), from `deap.cma`."""

from functools import partial

import numpy as np
from deap import cma
from threadpoolctl import ThreadpoolController

from evo.algorithms.base import Size, State, stored
from evo.algorithms.individuals import Individual
from evo.algorithms.results import Results
from evo.algorithms.search import seeded_globals
from genomes import InputError

LEAST_POPULATION = 4
MOST_CHEAP_GENES = 1600  # beyond this an update takes seconds, growing with the cube
# Past these the search has converged or run away, and would soon break down in rounding errors. It starts again there.
SHORTEST_AXIS, LONGEST_AXIS, MOST_SKEW = 1e-14, 1e14, 1e7
_STATE = ("centroid", "sigma", "pc", "ps", "C", "B", "diagD", "update_count")


class Cma:
    def __init__(self, population: int, genes: int, *, sigma: Size = 0.1) -> None:
        if population < LEAST_POPULATION:
            raise InputError(f"A population of {population} is too small to breed: CMA-ES needs {LEAST_POPULATION}.")
        # Linear algebra rounds differently on different numbers of threads, so it gets one.
        self._one_thread = ThreadpoolController().select(user_api="blas")
        self._start_at = partial(cma.Strategy, sigma=sigma, lambda_=population)
        self.strategy = self._start_at(np.zeros(genes))
        self.elite_count = self.strategy.mu

    @staticmethod
    def numbers_held(population: int, genes: int) -> int:
        return 10 * genes * (genes + population)

    @staticmethod
    def warning(population: int, genes: int) -> str | None:
        if genes <= MOST_CHEAP_GENES:
            return None
        return (
            f"CMA-ES is dear at {genes:,} weights: every generation decomposes a matrix of that side, and every save "
            f"writes at least {16 * genes**2 // 10**6:,} MB. For a network this large, set algorithm.name=es."
        )

    def start_from(self, genome: np.ndarray) -> None:
        self.strategy.centroid = genome

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        with seeded_globals(rng), self._one_thread.limit(limits=1):
            return np.array(self.strategy.generate(np.asarray))

    def tell(self, genomes: np.ndarray, results: Results) -> None:
        ranked = [Individual(genome, [-rank]) for rank, genome in enumerate(genomes[results.order].tolist())]
        with self._one_thread.limit(limits=1), np.errstate(invalid="ignore"):
            self.strategy.update(ranked)
            axes = self.strategy.sigma * self.strategy.diagD
            if not max(SHORTEST_AXIS, axes.max() / MOST_SKEW) < axes.min() < LONGEST_AXIS:  # true of a NaN too
                self.strategy = self._start_at(self.strategy.centroid)
        self._pack()

    def _pack(self) -> None:
        """Products round differently in different memory layouts; this is the one that a checkpoint gives back."""
        self.strategy.B = np.ascontiguousarray(self.strategy.B)
        self.strategy.BD = self.strategy.B * self.strategy.diagD

    def contenders(self) -> list[np.ndarray]:
        return [self.strategy.centroid]  # it averages out the noise, and is usually better than any sample

    def figures(self) -> dict[str, float]:
        return {"sigma": self.strategy.sigma}

    def state(self) -> State:
        return {name: np.asarray(getattr(self.strategy, name)) for name in _STATE}

    def restore(self, state: State) -> None:
        for name, fresh in self.state().items():
            array = stored(state, name, fresh.shape)
            setattr(self.strategy, name, array if array.ndim else array.item())
        self.strategy.update_count = int(self.strategy.update_count)
        self._pack()
