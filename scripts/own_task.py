"""Your own game as a plain function: steer a puck to rest on a target.

Usage: python scripts/own_task.py [RUN.h5] [GENERATIONS]
"""

import sys
from collections.abc import Callable

import numpy as np

import evo


def play(policy: Callable[[list[float]], np.ndarray], seed: int) -> dict[str, float]:
    position, speed = np.random.default_rng(seed).uniform(-1, 1, 2)  # all randomness comes from the seed
    moves = 0
    while moves < 100 and abs(position) + abs(speed) > 0.05:
        (push,) = policy([position, speed])
        speed += 0.1 * max(-1.0, min(1.0, push))
        position += 0.1 * speed
        moves += 1
    return {"score": -moves - abs(position), "moves": moves}


if __name__ == "__main__":  # worker processes may import this file
    run = evo.train(
        play,
        settings={"task.inputs": 2, "task.outputs": 1, "algorithm.name": "cma", "algorithm.sigma": 0.5},
        population=32,
        generations=int(sys.argv[2]) if len(sys.argv) > 2 else 60,
        out=sys.argv[1] if len(sys.argv) > 1 else "checkpoints/puck.h5",
    )
    print(f"At rest after {run.test['mean_moves']:.1f} moves, on {run.test['games']} fresh games")
    print("One more game:", play(evo.load_agent(run), seed=7))
