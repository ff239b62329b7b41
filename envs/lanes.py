"""Deals jobs to lanes. A job is one genome on one fixture, and a lane whose game ends takes the next."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from genomes.jit import LANES, inline, lane_count, lane_of, packs, reals
from genomes.network import Brain, Network

IDLE = NO_FAULT = -1
ROOMY_BYTES = 32_000  # of weights for all the lanes, which a processor's first cache still holds


class Jobs(NamedTuple):
    genes: np.ndarray  # flat, so that every n-th row of a population needs no copy
    stride: int
    length: int  # of a genome
    genomes: int
    games: int  # for each genome
    in_lanes: np.ndarray  # the job that each lane is playing


def new_jobs(genomes: np.ndarray, games: int, lanes: int = LANES) -> Jobs:
    count, length = genomes.shape
    are_rows_whole = genomes.strides[1] == 8 and genomes.strides[0] > 0 and genomes.flags.writeable
    if genomes.dtype != np.float64 or not are_rows_whole:
        genomes = np.array(genomes, np.float64, order="C")
    stride = genomes.strides[0] // 8 if length else 0
    flat = as_strided(genomes, ((count - 1) * stride + length,), (8,))
    return Jobs(flat, stride, length, count, games, np.full(lanes, IDLE))


def new_weights(network: Network, has_many_games: bool) -> np.ndarray:
    """Room for a genome in each lane, which keeps every lane busy.

    Large networks would crowd each other out of the cache. With many games each, they get room for one that all
    the lanes share.
    """
    is_large = LANES * network.genes * network.precision // 8 > ROOMY_BYTES
    return reals(np.zeros(network.genes if is_large and has_many_games else (network.genes, LANES)), network.precision)


@inline
def genome_of(jobs: Jobs, job: int) -> slice:
    """Its place in `jobs.genes`."""
    first = job // jobs.games * jobs.stride
    return slice(first, first + jobs.length)


@inline
def load_genome(weights: np.ndarray, lane: int, jobs: Jobs, job: int) -> None:
    genes, room = packs(jobs.genes[genome_of(jobs, job)]), packs(weights)
    column = lane_of(room, lane % lane_count(room))
    for gene in range(jobs.length):
        column[gene] = genes[gene]


@inline
def reset_lane(brain: Brain, lane: int) -> None:
    for neuron in range(len(brain.neurons)):
        brain.neurons[neuron, lane] = 0.0


@inline
def play_jobs(
    jobs: Jobs,
    is_shared: bool,
    games: Any,
    start: Callable[[Any, int, int, bool], None],
    move: Callable[[Any], int],
    is_over: Callable[[Any, int], bool],
    finish: Callable[[Any, int, int], bool],
) -> int:
    """Plays every job, or stops at the first whose game is unsound, and returns that.

    Args:
        is_shared: Whether the lanes share one genome, so that the next must wait for all of them.
        games: The lanes' games, which each function gets first.
        start: Begins a job in a lane. Its last argument says whether the genome must be loaded.
        move: Plays on in every lane, and returns 0 only if no game has ended.
        finish: Notes a lane's result for its job, and returns whether it is sound.
    """
    total = jobs.genomes * jobs.games
    batch = jobs.games if is_shared else total
    for first in range(0, total, batch):
        waiting, playing, ended = first, 0, 1
        while True:
            for lane in range(len(jobs.in_lanes) if ended else 0):
                while jobs.in_lanes[lane] == IDLE or is_over(games, lane):
                    last = jobs.in_lanes[lane]
                    if last != IDLE:
                        if not finish(games, lane, last):
                            return last
                        jobs.in_lanes[lane] = IDLE
                        playing -= 1
                    if waiting == first + batch:
                        break
                    has_genome = waiting > first if is_shared else last // jobs.games == waiting // jobs.games
                    jobs.in_lanes[lane] = waiting
                    start(games, lane, waiting, not has_genome)
                    waiting += 1
                    playing += 1
            if not playing:
                break
            ended = move(games)
    return NO_FAULT
