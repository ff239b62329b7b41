"""Stock DEAP operators, which work an individual at a time, in the place of the whole-population ones."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from deap import tools

from evo.algorithms.base import Individual, seeded_globals
from evo.config import Operator
from genomes.errors import InputError, unknown

Stock = Callable[..., Any]


def describe(operator: Stock) -> dict[str, Any]:
    """`partial(tools.cxBlend, alpha=0.5)` as a setting, so that a checkpoint can record it."""
    function, arguments = operator, {}
    if isinstance(operator, partial) and not operator.args:
        function, arguments = operator.func, operator.keywords
    name = getattr(function, "__name__", "")
    if getattr(tools, name, None) is not function:
        raise InputError(
            f"An operator must be a function of deap.tools, or a functools.partial of one with keyword arguments, "
            f"so that the run can be resumed; got {operator!r}."
        )
    return {"name": name, **{key: np.asarray(value).tolist() for key, value in arguments.items()}}


def _select(select: Stock, order: np.ndarray, fitness: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    tickets = [Individual(np.array([row]), fitness[row]) for row in order]
    with seeded_globals(rng):
        chosen = select(tickets, 2 * count)
    return np.resize(np.array([ticket[0] for ticket in chosen], np.int64), (count, 2))


def _mate(mate: Stock, genomes: np.ndarray, pairs: np.ndarray, children: np.ndarray, rng: np.random.Generator) -> None:
    with seeded_globals(rng):
        for child, parents in zip(children, pairs, strict=True):
            child[:] = mate(*genomes[parents].tolist())[0]


def _mutate(mutate: Stock, genomes: np.ndarray, rng: np.random.Generator) -> None:
    with seeded_globals(rng):
        for genome in genomes:
            genome[:] = mutate(genome.tolist())[0]


_ROLES: dict[str, tuple[Stock, int, tuple[str, ...]]] = {  # adapter, positional arguments, those fit for real genes
    "select": (_select, 2, ("selTournament", "selBest", "selRandom")),
    "mate": (_mate, 2, ("cxBlend", "cxOnePoint", "cxTwoPoint", "cxUniform", "cxSimulatedBinary")),
    "mutate": (_mutate, 1, ("mutGaussian", "mutShuffleIndexes")),
}


def adapt(role: str, operator: Operator, genes: int) -> Stock:
    """The named operator, with the signature of the whole-population operator that it replaces."""
    adapter, positional, names = _ROLES[role]
    if operator.name not in names:
        raise unknown(f"{role} operator", operator.name, names)
    stock = partial(getattr(tools, operator.name), **(operator.model_extra or {}))
    parents = [Individual(np.ones(genes), np.ones(1)) for _ in range(2)]
    try:  # tried now, so that a bad argument stops the run before it starts
        with seeded_globals(np.random.default_rng(0)):
            stock(*((parents, 2) if role == "select" else parents[:positional]))
    except (TypeError, ValueError, IndexError, ZeroDivisionError) as error:
        raise InputError(f"Bad arguments for algorithm.{role} ({operator.name}): {error}.") from None
    return partial(adapter, stock)
