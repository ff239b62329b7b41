"""NEAT: neuroevolution of augmenting topologies (Stanley and Miikkulainen, 2002)."""

from typing import Annotated

import numpy as np
from pydantic import Field, PositiveInt

from evo.algorithms import graphs
from evo.algorithms.base import Share, Size, State, stored
from evo.algorithms.results import Results, shared_ranks
from genomes import InputError, Network
from genomes.graph import LINK_COUNT, NODE_COUNT, Graph
from genomes.jit import new

CROSSOVER = 0.75  # the share of children with two parents
GENOMES_PER_SPECIES, MOST_SPECIES_WANTED = 15, 20
THRESHOLD_STEP, THRESHOLD_RANGE = 1.1, (0.01, 1000.0)
FEWEST_FOR_AN_ELITE = 5  # children of a species, for its best to be among them unchanged
SPARED = 2  # the best species never die of stagnation
DAMAGED = "This run's state is damaged: its species do not fit its population."


class Neat:
    network_kind = "graph"

    def __init__(
        self,
        population: int,
        genes: int,
        network: Network,
        *,
        species: PositiveInt | None = None,
        survivors: Annotated[float, Field(gt=0, le=1)] = 0.2,
        stagnation: PositiveInt = 15,
        mutation_rate: Share = 0.5,
        sigma: Size = 0.8,
        add_node: Share = 0.2,
        add_link: Share = 0.5,
    ) -> None:
        if not isinstance(network, Graph) or genes != network.genes:
            raise InputError("NEAT grows one graph, and this task sets networks of its own. Choose another algorithm.")
        if population < 2:
            raise InputError("A population of 1 is too small to breed: NEAT needs 2.")
        self.population, self.network, self.survivors, self.stagnation = population, network, survivors, stagnation
        self.wanted = species or min(MOST_SPECIES_WANTED, max(1, population // GENOMES_PER_SPECIES))
        self.rules = graphs.Rules(
            *network.ends,
            network.max_nodes,
            network.max_links,
            network.recurrent,
            sigma,
            mutation_rate,
            add_node,
            add_link,
        )
        self.origin: np.ndarray | None = None
        self.threshold, self.was_full = 1.0, False
        # The last generation, best first, and for each of its species:
        self.genomes, self.order, self.species = np.zeros((0, genes)), np.zeros(0, int), np.zeros(0, int)
        self.leaders = np.zeros(0, int)  # the rank of its best member,
        self.records = np.zeros(0)  # the best fitness that it has had,
        self.stalls = np.zeros(0, int)  # the generations since,
        self.quotas = np.zeros(0, int)  # and how many children it gets

    def start_from(self, genome: np.ndarray) -> None:
        self.network.check_genomes(genome[None])
        self.origin = genome

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        if len(self.order):
            return self._bred(self.genomes, *self._parents(rng), rng)
        if self.origin is None:
            return self.network.random_genomes(self.population, rng)
        mates = np.full(self.population, graphs.NO_MATE)
        mates[0] = graphs.UNCHANGED
        return self._bred(self.origin[None], np.zeros(self.population, int), mates, rng)

    def _parents(self, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """For each child, the rows of its fitter parent and of its mate, both among the best of one species."""
        sizes = np.bincount(self.species)
        members, starts = self.order[np.argsort(self.species, kind="stable")], sizes.cumsum() - sizes
        family = np.repeat(np.arange(len(sizes)), self.quotas)
        places = (rng.random((2, self.population)) * np.ceil(self.survivors * sizes)[family]).astype(int)
        parents, mates = members[starts[family] + np.sort(places, axis=0)]
        mates[rng.random(self.population) >= CROSSOVER] = graphs.NO_MATE
        has_elite = self.quotas >= FEWEST_FOR_AN_ELITE
        has_elite[self.species[0]] = True
        first_children = (self.quotas.cumsum() - self.quotas)[has_elite]
        parents[first_children], mates[first_children] = members[starts[has_elite]], graphs.UNCHANGED
        return parents, mates

    def _bred(
        self, genomes: np.ndarray, parents: np.ndarray, mates: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        children, dice = np.zeros((self.population, self.network.genes)), new(graphs.Dice)
        dice.key = int(rng.integers(2**63))
        graphs.breed(self.rules, genomes, parents, mates, dice, children)
        return children

    def tell(self, genomes: np.ndarray, results: Results) -> None:
        models = np.empty((max(3 * self.wanted, len(self.quotas)), self.network.genes))
        known = np.flatnonzero(self.quotas)
        models[: len(known)] = self.genomes[self.order[self.leaders[known]]]
        labels = np.zeros(len(genomes), int)
        graphs.speciate(self.rules, genomes, results.order, self.threshold, models, len(known), labels)
        living, leaders, self.species = np.unique(labels, return_index=True, return_inverse=True)
        self.leaders = leaders
        self.genomes, self.order = genomes, results.order

        records, stalls = np.full(len(models), -np.inf), np.zeros(len(models), int)
        records[: len(known)], stalls[: len(known)] = self.records[known], self.stalls[known]
        fitness = results.fitness[results.order]
        self.stalls = np.where(fitness[leaders] > records[living], 0, stalls[living] + 1)
        self.records = np.maximum(fitness[leaders], records[living])
        self.quotas = self._share_out(fitness, leaders)

        step = THRESHOLD_STEP ** np.sign(len(living) - self.wanted)
        self.threshold = float(min(max(self.threshold * step, THRESHOLD_RANGE[0]), THRESHOLD_RANGE[1]))
        nodes, links = genomes[:, NODE_COUNT].max(), genomes[:, LINK_COUNT].max()
        self.was_full |= bool(nodes >= self.network.max_nodes or links + 2 > self.network.max_links)

    def _share_out(self, fitness: np.ndarray, leaders: np.ndarray) -> np.ndarray:
        """Fitness sharing: a species gets children by its members' mean, so that its size wins it nothing.

        It goes by ranks, which unlike a game's scores are never negative.
        """
        merits = np.bincount(self.species, (shared_ranks(fitness) + 1) ** 2) / np.bincount(self.species)
        is_stagnant = self.stalls >= self.stagnation
        is_stagnant[np.argsort(leaders)[:SPARED]] = False
        merits[is_stagnant] = 0
        return self._quotas_by(merits)

    def _quotas_by(self, merits: np.ndarray) -> np.ndarray:
        ends = np.rint(merits.cumsum() / merits.sum() * (self.population - 1)).astype(int)
        quotas = np.diff(ends, prepend=0)
        quotas[self.species[0]] += 1  # the best genome always has a place
        return quotas

    def recall(self, genomes: np.ndarray, results: Results) -> None:
        self.network.check_genomes(genomes)
        if len(genomes) != len(self.species):
            raise InputError(DAMAGED)
        self.genomes, self.order = genomes, results.order

    def figures(self) -> dict[str, float]:
        nodes, links = (self.genomes[:, count].sum() / len(self.genomes) for count in (NODE_COUNT, LINK_COUNT))
        return {"species": len(self.quotas), "nodes": nodes, "links": links}

    def notes(self) -> list[str]:
        limits = f"{self.network.max_nodes} hidden neurons or {self.network.max_links} links"
        full = f"A graph reached its size limit of {limits}. To let it grow, raise network.max_nodes and .max_links."
        return [full] if self.was_full else []

    def state(self) -> State:
        return {name: np.asarray(getattr(self, name)) for name in _STATE}

    def restore(self, state: State) -> None:
        genomes, count = (np.size(state.get(name, ())) for name in ("species", "leaders"))
        self.species = stored(state, "species", (genomes,)).astype(int)
        self.leaders, self.stalls, self.quotas = (
            stored(state, name, (count,)).astype(int) for name in ("leaders", "stalls", "quotas")
        )
        self.records = stored(state, "records", (count,))
        self.threshold, self.was_full = float(stored(state, "threshold", ())), bool(stored(state, "was_full", ()))
        numbers, leaders = np.unique(self.species, return_index=True)
        fits = np.array_equal(numbers, range(count)) and np.array_equal(leaders, self.leaders)
        if not (fits and self.quotas.any() and self.quotas.min() >= 0):
            raise InputError(DAMAGED)
        if self.quotas.sum() != self.population:  # it has been changed
            self.quotas = self._quotas_by(self.quotas)


_STATE = ("species", "leaders", "records", "stalls", "quotas", "threshold", "was_full")
