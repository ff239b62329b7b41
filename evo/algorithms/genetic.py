"""The genetic algorithm: the elites stay, children and mutants are bred, and random genomes fill the rest."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from deap import base

from evo.algorithms import operators
from evo.algorithms.base import Operator, Share, Size
from evo.algorithms.results import Results
from genomes import InputError


class Genetic:
    def __init__(
        self,
        population: int,
        genes: int,
        *,
        elites: Share = 0.2,
        mates: Share = 0.2,
        children: Share = 0.2,
        mutants: Share = 0.0,
        mutation_rate: Share = 0.2,
        sigma: Size = 0.1,
        weight_range: Size = 1.0,
        select: Operator | None = None,
        mate: Operator | None = None,
        mutate: Operator | None = None,
    ) -> None:
        _check_total(elites=elites, mates=mates)
        _check_total(elites=elites, children=children, mutants=mutants)
        if mutants and not (mutation_rate or mutate):
            raise InputError("Mutants would be plain copies. Set algorithm.mutation_rate above 0.")
        self.shape, self.sigma = (population, genes), sigma
        self.elite_count = _count("elites", elites, population, is_needed=True)
        self.children = _count("children", children, population, is_needed=children > 0)
        self.mutants = _count("mutants", mutants, population, is_needed=mutants > 0)
        mate_count = _count("mates", mates, population, is_needed=children > 0 and not select)

        self.toolbox = base.Toolbox()
        self.toolbox.register("select", operators.select_pairs, elites=self.elite_count, mates=mate_count)
        self.toolbox.register("mate", operators.cross_uniformly)
        self.toolbox.register("mutate", operators.mutate_normally, rate=mutation_rate, sigma=sigma)
        self.toolbox.register("refill", operators.refill, weight_range=weight_range)
        self._replace_operators(select=select, mate=mate, mutate=mutate)
        self.origin: np.ndarray | None = None
        self.parents: tuple[np.ndarray, Results] | None = None

    def _replace_operators(self, **chosen: Any) -> None:
        for role, operator in chosen.items():
            if operator:
                from evo.algorithms.individuals import Adapter

                self.toolbox.register(role, getattr(Adapter(role, operator), role))
        if any(chosen.values()):  # tried now, so that a fault stops the run before it starts
            rng, rows = np.random.default_rng(0), np.arange(self.shape[0])
            parents = np.empty(self.shape)
            self.toolbox.refill(parents, rng)
            scores = -rows[:, None].astype(float)
            self._breed(parents, Results(["score"], scores, scores, np.ones(len(rows)), rows), rng)

    @staticmethod
    def unused(settings: Mapping[str, Any], has_origin: bool) -> dict[str, str]:
        reasons: dict[str, str] = {}
        bred = settings["children"] + settings["mutants"]
        if not settings["children"]:
            reasons |= dict.fromkeys(("mates", "select", "mate"), "there are no children")
        elif settings.get("select"):
            reasons["mates"] = "algorithm.select picks both parents"
        if not bred:
            reasons |= dict.fromkeys(("mutation_rate", "sigma", "mutate"), "there are no children and no mutants")
        elif settings.get("mutate"):
            reasons |= dict.fromkeys(("mutation_rate", "sigma"), "algorithm.mutate replaces the built-in mutation")
        elif not settings["mutation_rate"]:
            reasons["sigma"] = "algorithm.mutation_rate is 0"
        if has_origin:
            reasons.pop("sigma", None)  # it spreads the first generation round the origin
        return reasons

    def start_from(self, genome: np.ndarray) -> None:
        self.origin = genome

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        return self._breed(*self.parents, rng) if self.parents else self._found(rng)

    def _found(self, rng: np.random.Generator) -> np.ndarray:
        genomes = np.empty(self.shape)
        self.toolbox.refill(genomes, rng)
        if self.origin is not None:
            kin = genomes[: self.elite_count + self.children + self.mutants]
            kin[:] = self.origin
            operators.mutate_normally(kin[1:], rng, rate=1.0, sigma=self.sigma)
        return genomes

    def _breed(self, parents: np.ndarray, results: Results, rng: np.random.Generator) -> np.ndarray:
        genomes = np.empty(self.shape)
        bounds = np.cumsum([self.elite_count, self.children, self.mutants])
        elites, children, mutants, newcomers = np.split(genomes, bounds)
        operators.copy_rows(parents, results.order[: len(elites)], elites)
        operators.copy_rows(elites, rng.integers(0, len(elites), len(mutants)), mutants)
        if len(children):
            self.toolbox.mate(parents, self.toolbox.select(parents, results, len(children), rng), children, rng)
        self.toolbox.mutate(genomes[bounds[0] : bounds[-1]], rng)
        self.toolbox.refill(newcomers, rng)
        return genomes

    def tell(self, genomes: np.ndarray, results: Results) -> None:
        self.parents = genomes, results

    def recall(self, genomes: np.ndarray, results: Results) -> None:
        """The last generation is all its state. If the population has grown since, each genome stands for several."""
        size = self.shape[0]
        rows = np.arange(size) * min(size, len(genomes)) // size
        means, objectives, games = results.means[rows], results.objectives[rows], results.games[rows]
        self.tell(genomes[rows], Results(results.names, means, objectives, games, np.arange(size)))


def _check_total(**shares: float) -> None:
    if (total := sum(shares.values())) > 1 + 1e-9:
        raise InputError(f"The shares {' + '.join(shares)} come to {total:.0%}, which is over 100%. Lower one.")


def _count(name: str, share: float, population: int, *, is_needed: bool) -> int:
    count = int(share * population + 1e-9)
    if is_needed and not count:
        raise InputError(
            f"A population of {population} is too small to breed: algorithm.{name} = {share} "
            "of it is less than one genome. Raise the population or that share."
        )
    return count
