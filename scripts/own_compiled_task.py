"""The game of own_task.py as a compiled class, which runs on threads at the speed of the built-in games.

Usage: python scripts/own_compiled_task.py [RUN.h5] [GENERATIONS]
"""

import sys

import numba
import numpy as np

import evo
from genomes.forward import Brain, forward, new_brain
from genomes.noise import random_share


@numba.njit(nogil=True)
def play(brain: Brain, genome: np.ndarray, seed: int) -> tuple[float, float]:
    position, speed = 2 * random_share(seed, 0) - 1, 2 * random_share(seed, 1) - 1
    moves = 0.0
    while moves < 100 and abs(position) + abs(speed) > 0.05:
        brain.neurons[0], brain.neurons[1] = position, speed  # the inputs go first
        push = brain.neurons[forward(brain, genome)]  # forward says where the outputs start
        speed += 0.1 * max(-1.0, min(1.0, push))
        position += 0.1 * speed
        moves += 1
    return -moves - abs(position), moves


@numba.njit(nogil=True)
def play_all(brain: Brain, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    results = np.empty((len(genomes), len(seeds), 2))
    for row, column in np.ndindex(results.shape[:2]):
        results[row, column, 0], results[row, column, 1] = play(brain, genomes[row], seeds[column])
    return results


class Puck(evo.Task):
    metrics = ("score", "moves")
    compiled = True

    def __init__(self) -> None:
        self.networks = {"policy": evo.Network((2, 8, 1))}

    def evaluate(self, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        return play_all(new_brain(self.networks["policy"]), genomes, seeds)  # a brain per call: threads share none


if __name__ == "__main__":
    run = evo.train(
        Puck,
        settings={"algorithm.name": "cma", "algorithm.sigma": 0.5, "training.games": 32},
        generations=int(sys.argv[2]) if len(sys.argv) > 2 else 300,
        out=sys.argv[1] if len(sys.argv) > 1 else "checkpoints/compiled-puck.h5",
    )
    print(f"At rest after {run.test['mean_moves']:.1f} moves, on {run.test['games']} fresh games")
