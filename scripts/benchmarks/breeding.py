"""What the algorithms cost outside the games, and NEAT beside neat-python."""

import time
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from timing import peer, report

import evo
from evo.executors import Executor

JOBS = {"cartpole": ("cartpole", {}), "snake": ("snake-classic", {"task.sensors": "rays"})}
GAMES = 4


class Lottery(evo.Task):
    """Games that cost little, for a network of any size."""

    compiled = True

    def __init__(self, network: evo.Network) -> None:
        self.networks = {"policy": network}

    def evaluate(self, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        return np.sin(genomes[:, 64:96].sum(axis=1)[:, None, None] + seeds[:, None])


def seconds_per_generation(source: Any, generations: int, settings: dict[str, Any]) -> tuple[float, float]:
    """In all, and outside the games. The clock starts after the first, which loads the compiled code."""
    in_games, clock, play = [0.0], [], Executor.play

    def timed(*arguments: Any) -> np.ndarray:
        started = time.perf_counter()
        results = play(*arguments)
        in_games[0] += time.perf_counter() - started
        return results

    def note(_: object) -> None:
        clock.append([time.perf_counter(), time.perf_counter() - in_games[0]])

    with mock.patch.object(Executor, "play", timed):
        for count in (2, generations + 1):
            evo.train(
                source, generations=count, settings=settings, out="run.h5", callback=note, force=True, progress=False
            )
    return tuple(np.subtract(clock[-1], clock[2]) / generations)


def measure() -> None:
    _, large = seconds_per_generation(Lottery(evo.Network((199, 100))), 30, {"algorithm.name": "es", "population": 256})
    report("es, 256 genomes of 20,000 weights, outside the games", 1000 * large, "ms", most=100)
    report("its checkpoint", Path("run.h5").stat().st_size / 1e6, "MB", most=5)
    neat = {"algorithm.name": "neat", "training.games": GAMES}
    _, idle = seconds_per_generation("cartpole", 100, neat | {"population": 150})
    report("NEAT, 150 genomes, outside the games", 1000 * idle, "ms", most=2)
    for name, (preset, settings) in JOBS.items():
        for population, generations in ((150, 20), (1500, 8 if name == "cartpole" else 2)):
            ours, _ = seconds_per_generation(
                preset, generations, neat | settings | {"population": population, "validation.every": 1000}
            )
            theirs = peer("neat_python.py", name, population, GAMES, generations)["seconds_per_generation"]
            report(f"NEAT on {name}, {population:,} genomes, a generation", 1000 * ours, "ms")
            report(f"NEAT on {name}, {population:,} genomes, ahead of neat-python", theirs / ours, "x", least=100)
