"""The genetic algorithm: the elites stay, children and mutants are bred, and random genomes fill the rest."""

from collections.abc import Mapping

import numpy as np
from deap import base

from evo.algorithms import operators, stock
from evo.config import AlgorithmSettings
from evo.training.race import Standings
from genomes import InputError


class Genetic:
    def __init__(self, settings: AlgorithmSettings, population: int, genes: int, origin: np.ndarray | None) -> None:
        self.shape, self.origin, self.sigma = (population, genes), origin, settings.sigma
        shares = {name: getattr(settings, name) for name in ("elites", "mates", "children", "mutants")}
        counts = {name: int(share * population + 1e-9) for name, share in shares.items()}
        for name in ("elites", "mates", "children", "mutants"):
            if not counts[name] and (shares[name] or name == "elites" or (name == "mates" and shares["children"])):
                raise InputError(
                    f"A population of {population} is too small to breed: algorithm.{name} = {shares[name]} "
                    "of it is less than one genome. Raise the population or that share."
                )
        self.elite_count, mates, self.children, self.mutants = counts.values()

        self.toolbox = base.Toolbox()
        self.toolbox.register("select", operators.select_pairs, elites=self.elite_count, mates=mates)
        self.toolbox.register("mate", operators.cross_uniformly)
        self.toolbox.register("mutate", operators.mutate_normally, rate=settings.mutation_rate, sigma=settings.sigma)
        self.toolbox.register("refill", operators.refill, weight_range=settings.weight_range)
        for role in ("select", "mate", "mutate"):
            if chosen := getattr(settings, role):
                setattr(self.toolbox, role, stock.adapt(role, chosen, genes))
        self.last: tuple[np.ndarray, Standings] | None = None

    @staticmethod
    def numbers_held(population: int, genes: int) -> int:
        return 5 * population * genes

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        genomes = np.empty(self.shape)
        bounds = np.cumsum([self.elite_count, self.children, self.mutants])
        elites, children, mutants, newcomers = np.split(genomes, bounds)
        if self.last is None:
            self.toolbox.refill(genomes, rng)
            if self.origin is not None:
                genomes[: bounds[-1]] = self.origin
                operators.mutate_normally(genomes[1 : bounds[-1]], rng, rate=1.0, sigma=self.sigma)
            return genomes
        parents, (_, fitness, order) = self.last
        np.take(parents, order[: len(elites)], axis=0, out=elites, mode="clip")  # "raise" would copy twice
        np.take(elites, rng.integers(0, len(elites), len(mutants)), axis=0, out=mutants, mode="clip")
        if len(children):
            self.toolbox.mate(parents, self.toolbox.select(order, fitness, len(children), rng), children, rng)
        self.toolbox.mutate(genomes[bounds[0] : bounds[-1]], rng)
        self.toolbox.refill(newcomers, rng)
        return genomes

    def tell(self, genomes: np.ndarray, standings: Standings) -> None:
        self.last = genomes, standings

    def favourites(self) -> list[np.ndarray]:
        return []

    def state(self) -> dict[str, np.ndarray]:
        return {}

    def restore(self, state: Mapping[str, np.ndarray], genomes: np.ndarray, standings: Standings) -> None:
        self.tell(genomes, standings)
