"""Worker processes beside a plain Gymnasium loop, and Dask beside local workers."""

import time

import gymnasium
import numpy as np
from distributed import Client, LocalCluster
from timing import report, seconds

import evo
from genomes import unflatten

IN_GYMNASIUM = {"task.compiled": False, "network.scale_inputs": False, "population": 32, "validation.games": 8}


def plain_loop(run: evo.Run) -> float:
    """Steps per second of what a user would write: `env.step` and a NumPy MLP, here with the run's champion."""
    environment, (hidden, output) = (
        gymnasium.make(run.config.task["id"]),
        unflatten(run.networks, run.champion)["policy"],
    )
    weights, biases, last_weights, last_biases = *hidden.values(), *output.values()
    started, steps = time.perf_counter(), 0
    while time.perf_counter() - started < 3:
        observation, over = environment.reset(seed=steps)[0], False
        while not over:
            action = int(np.argmax(last_weights @ np.tanh(weights @ observation + biases) + last_biases))
            observation, _, terminated, truncated, _ = environment.step(action)
            steps, over = steps + 1, terminated or truncated
    return steps / (time.perf_counter() - started)


def training(preset: str, generations: int, workers: int) -> tuple[float, evo.Run]:
    """Steps per second from the first generation's end on, with no racing, so that the history counts every step."""
    clock: list[float] = []
    run = evo.train(
        preset,
        generations=generations,
        settings={"training.rounds": 1, "training.games": 4, "validation.every": 1000} | IN_GYMNASIUM,
        workers=workers,
        callback=lambda _: clock.append(time.perf_counter()),
        force=True,
        progress=False,
    )
    return 4 * run.config.population * run.history["mean_moves"][1:].sum() / (clock[-1] - clock[0]), run


def measure() -> None:
    for preset, generations in (("cartpole", 20), ("acrobot", 6), ("lunar-lander", 8)):
        (one, run), (two, _) = training(preset, generations, 1), training(preset, generations, 2)
        plain = plain_loop(run)
        report(f"{preset}, one worker against a plain loop", one / plain, "x", least=1)
        report(f"{preset}, two workers against a plain loop", two / plain, "x", least=1.7)

    def train_crawl(generations: int, **where: object) -> float:
        options = {"settings": {"start_from": "crawl:champion"}, "force": True, "progress": False, **where}
        return seconds(lambda: evo.train("crawl", generations=generations, **options))

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        train_crawl(1, scheduler=client, population=4)  # each side loads its compiled code
        train_crawl(1, workers=2, population=4)
        on_dask = train_crawl(8, scheduler=client)
    report("crawl on two Dask workers, against two local ones", on_dask / train_crawl(8, workers=2), "x time", most=1.1)
