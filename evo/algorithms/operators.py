"""The genetic algorithm's own operators. Each works on the whole population at once, in place."""

import math
from functools import partial

import numpy as np

from evo.algorithms.results import Results
from evo.executors.helping import share_out
from genomes.jit import kernel, unsigned
from genomes.noise import random_bits, random_share


def _key(rng: np.random.Generator) -> int:
    return int(rng.integers(2**63))


def select_pairs(
    genomes: np.ndarray, results: Results, count: int, rng: np.random.Generator, *, elites: int, mates: int
) -> np.ndarray:
    """`count` pairs of rows: a random elite, and a random one of the mates that rank next."""
    ranks = np.stack([rng.integers(0, elites, count), rng.integers(elites, elites + mates, count)], axis=1)
    return results.order[ranks]


def copy_rows(genomes: np.ndarray, rows: np.ndarray, copies: np.ndarray) -> None:
    def copy(first: int, last: int) -> None:
        np.take(genomes, rows[first:last], axis=0, out=copies[first:last], mode="clip")  # "raise" would copy twice

    share_out(copy, *copies.shape)


def cross_uniformly(genomes: np.ndarray, pairs: np.ndarray, children: np.ndarray, rng: np.random.Generator) -> None:
    share_out(partial(_cross, genomes, pairs, children, _key(rng)), *children.shape)


def mutate_normally(genomes: np.ndarray, rng: np.random.Generator, *, rate: float, sigma: float) -> None:
    if rate:
        share_out(partial(_mutate, genomes.reshape(-1), rate, sigma, _key(rng)), genomes.size, 1)


def refill(genomes: np.ndarray, rng: np.random.Generator, *, weight_range: float) -> None:
    share_out(partial(_refill, genomes.reshape(-1), weight_range, _key(rng)), genomes.size, 1)


@kernel
def _cross(genomes: np.ndarray, pairs: np.ndarray, children: np.ndarray, key: int, first: int, last: int) -> None:
    genes = genomes.shape[1]
    for child in range(first, last):
        mother, father, offspring = genomes[pairs[child, 0]], genomes[pairs[child, 1]], children[child]
        for gene in range(genes):
            one, other = mother[gene], father[gene]
            offspring[gene] = one if random_bits(key, child * genes + gene) & np.uint64(1) else other


@kernel
def _mutate(genes: np.ndarray, rate: float, sigma: float, key: int, first: int, last: int) -> None:
    for gene in range(first, last):
        if random_share(key, 3 * gene) < rate:  # Box and Muller's normal deviate
            radius = math.sqrt(-2.0 * math.log(1.0 - random_share(key, 3 * gene + 1)))
            genes[gene] += sigma * radius * math.cos(math.tau * random_share(key, 3 * gene + 2))


@kernel
def _refill(genes: np.ndarray, weight_range: float, key: int, first: int, last: int) -> None:
    for gene in range(first, last):
        genes[unsigned(gene)] = weight_range * (2.0 * random_share(key, gene) - 1.0)
