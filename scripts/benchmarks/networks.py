"""Every algorithm and kind of network, through the CLI, the API and an export, on shapes that nothing was tuned to."""

import runpy
from functools import partial

import numpy as np
from timing import command, options, report, seconds, train

import evo

LAYERS = {"network.hidden": [19, 7]}
KINDS = {
    "genetic": LAYERS | {"algorithm.name": "genetic", "algorithm.mutants": 0.4},
    "cma": LAYERS | {"algorithm.name": "cma"},
    "es": LAYERS | {"algorithm.name": "es"},
    "es, recurrent": LAYERS | {"algorithm.name": "es", "network.recurrent": True},
    "neat": {"algorithm.name": "neat"},
    "neat, recurrent": {"algorithm.name": "neat", "network.recurrent": True},
}
# Every game of Pendulum is 200 steps long, so each kind does the same work.
JOB = {"generations": 40, "training.games": 7, "validation.games": 50, "test_games": 4}
POPULATION = 230


def measure_training(name: str, settings: dict[str, object]) -> None:
    train("pendulum", *options(settings | {"generations": 1}))  # compiles it
    by_cli, by_api = [], []
    for population in (POPULATION, 10 * POPULATION):
        sized = settings | {"population": population}
        by_cli.append(train("pendulum", *options(sized))[0])
        by_api.append(seconds(partial(evo.train, "pendulum", settings=sized, force=True, progress=False), 2))
        report(f"{name}, {population:,} genomes: evo train", by_cli[-1], "s")
        report(f"{name}, {population:,} genomes: evo.train", by_api[-1], "s")
    report(f"{name}: time at ten times the population", by_api[1] / by_api[0], "x", most=12)


def measure_agents(name: str) -> None:
    report(f"{name}: evo export", command("export", "run.h5", "--out", "agent.py")[0], "s")
    observation = np.array([0.6, 0.8, -1.0])
    for how, act in (("loaded", evo.load_agent("run.h5").act), ("exported", runpy.run_path("agent.py")["act"])):
        report(f"{name}: act, {how}", 1e6 * seconds(partial(act, observation), 200), "us")


def measure() -> None:
    for name, settings in KINDS.items():
        measure_training(name, JOB | settings)
        measure_agents(name)
