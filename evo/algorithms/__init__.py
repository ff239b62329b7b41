"""Search algorithms behind ask and tell."""

from evo.algorithms.base import Algorithm
from evo.algorithms.cma import Cma
from evo.algorithms.genetic import Genetic

ALGORITHMS: dict[str, type[Genetic] | type[Cma]] = {"genetic": Genetic, "cma": Cma}

__all__ = ["ALGORITHMS", "Algorithm"]
