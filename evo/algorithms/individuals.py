"""Operators in DEAP's convention, stock or the user's own, in the place of the whole-population ones.

They work on an individual at a time.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from deap import base, tools

from evo.algorithms.results import Results
from evo.algorithms.search import blamed_on, seeded_globals
from genomes.errors import InputError, unknown
from genomes.layers import checked

PROPORTIONAL = ("selRoulette", "selStochasticUniversalSampling")
STOCK = {  # those that make sense for genes that are real numbers
    "select": (
        "selTournament",
        "selBest",
        "selRandom",
        *PROPORTIONAL,
        "selLexicase",
        "selEpsilonLexicase",
        "selAutomaticEpsilonLexicase",
        "selNSGA2",
        "selSPEA2",
    ),
    "mate": ("cxBlend", "cxOnePoint", "cxTwoPoint", "cxUniform", "cxSimulatedBinary", "cxSimulatedBinaryBounded"),
    "mutate": ("mutGaussian", "mutShuffleIndexes", "mutPolynomialBounded"),
}


@cache
def _fitness_type(objectives: int) -> type[base.Fitness]:
    """Made here and not by `deap.creator`, whose classes are global."""
    return type("Fitness", (base.Fitness,), {"weights": (1.0,) * objectives})


class Individual(list[float]):
    """A genome as DEAP's tools want it. It is a list, because their slicing corrupts NumPy arrays."""

    def __init__(self, genes: Sequence[float], fitness: Sequence[float] = (), row: int = 0) -> None:
        super().__init__(genes)
        self.fitness = _fitness_type(len(fitness) or 1)(fitness)
        self.row = row


def stock_operator(name: str) -> Callable[..., Any]:
    names = {each.lower(): each for role in STOCK.values() for each in role}
    if name.lower() not in names:
        if hasattr(tools, name):
            raise InputError(f"DEAP's {name} makes no sense for weights. Choose from: {', '.join(names.values())}.")
        raise unknown("operator", name, [*names.values(), "module:name"])
    return getattr(tools, names[name.lower()])


class Adapter:
    """Each method has the signature of the whole-population operator that it replaces."""

    def __init__(self, role: str, operator: partial[Any]) -> None:
        self._operator, self._name = operator, getattr(operator.func, "__name__", "operator")
        self._culprit = f"algorithm.{role} ({self._name})"
        self._is_stock = getattr(tools, self._name, None) is operator.func
        if self._is_stock and self._name not in STOCK[role]:
            raise unknown(f"{role} operator", self._name, STOCK[role])

    def select(self, genomes: np.ndarray, results: Results, count: int, rng: np.random.Generator) -> np.ndarray:
        fitness = np.column_stack([results.fitness, results.objectives[:, 1:]])
        if self._is_stock and self._name in PROPORTIONAL and fitness[:, 0].min() <= 0:
            thinnest_slice = 0.01 * (np.ptp(fitness[:, 0]) or 1.0)  # a wheel has no negative ones
            fitness[:, 0] += thinnest_slice - fitness[:, 0].min()
        genes = genomes[:, :0] if self._is_stock else genomes  # stock operators never look at them
        population = [Individual(genes[row].tolist(), fitness[row].tolist(), row) for row in results.order.tolist()]
        with seeded_globals(rng), blamed_on(self._culprit):
            chosen = self._operator(population, 2 * count)
        if not (isinstance(chosen, Sequence) and chosen and all(isinstance(each, Individual) for each in chosen)):
            raise InputError(f"{self._culprit} must return a list of the individuals that it was given.")
        return np.resize([each.row for each in chosen], (count, 2))

    def mate(self, genomes: np.ndarray, pairs: np.ndarray, children: np.ndarray, rng: np.random.Generator) -> None:
        with seeded_globals(rng), blamed_on(self._culprit):
            bred = [self._operator(*map(Individual, genomes[parents].tolist())) for parents in pairs]
        children[:] = self._firsts(bred, children.shape)

    def mutate(self, genomes: np.ndarray, rng: np.random.Generator) -> None:
        with seeded_globals(rng), blamed_on(self._culprit):
            mutated = [self._operator(Individual(genome)) for genome in genomes.tolist()]
        if mutated:
            genomes[:] = self._firsts(mutated, genomes.shape)

    def _firsts(self, returned: list[Any], shape: tuple[int, ...]) -> np.ndarray:
        if not all(isinstance(each, tuple) and each for each in returned):
            raise InputError(f"{self._culprit} must return a tuple of individuals, as in `return (individual,)`.")
        return checked(f"The genomes from {self._culprit}", [each[0] for each in returned], shape)
