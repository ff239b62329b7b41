"""The algorithms' protocol, and what they share of DEAP."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Protocol

import numpy as np
from deap import base

from evo.training.race import Standings


class Algorithm(Protocol):
    elite_count: int
    """How many of a generation's best shape the next one."""

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        """The next generation, a genome to a row. It changes no state, so a generation can be abandoned."""

    def tell(self, genomes: np.ndarray, standings: Standings) -> None: ...

    def favourites(self) -> list[np.ndarray]:
        """Genomes outside the population that deserve validation games."""

    def state(self) -> dict[str, np.ndarray]:
        """What an exact resume needs, beyond the last generation."""

    def restore(self, state: Mapping[str, np.ndarray], genomes: np.ndarray, standings: Standings) -> None: ...


@cache
def _fitness_type(objectives: int) -> type[base.Fitness]:
    """Made here and not by `deap.creator`, whose classes are global."""
    return type("Fitness", (base.Fitness,), {"weights": (1.0,) * objectives})


class Individual(list[float]):
    """A genome as DEAP's tools want it. It is a list, because their slicing corrupts NumPy arrays."""

    def __init__(self, genome: np.ndarray, fitness: np.ndarray) -> None:
        super().__init__(genome.tolist())
        self.fitness = _fitness_type(len(fitness))(fitness.tolist())


@contextmanager
def seeded_globals(rng: np.random.Generator) -> Iterator[None]:
    """DEAP draws on the global generators: seeds them, and gives the user's state back afterwards."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    seed = int(rng.integers(2**32))
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
