"""Small tasks of a user's own, sound and faulty."""

import logging
import os
import signal
import time
from pathlib import Path

import numpy as np

from genomes import Network

ENDS = {"task.inputs": 2, "task.outputs": 1}


def add(policy, seed):
    """Learns to add two numbers."""
    inputs = np.random.default_rng(seed).uniform(-1, 1, 2)
    return -abs(policy(inputs)[0] - inputs.sum())


def chatty(policy, seed):
    logging.getLogger("toy").info("begin %d %s end", seed, "x" * 5000)
    return add(policy, seed)


def slow(policy, seed):
    time.sleep(0.01)
    return add(policy, seed)


def troubled(policy, seed):
    """Sound until a file named `trouble` says how to fail. A worker that kills itself first removes the file."""
    trouble = Path(os.environ.get("TOY_FOLDER", "."), "trouble")
    try:
        kind = trouble.read_text()
        if kind == "die":
            trouble.unlink()
    except FileNotFoundError:
        return add(policy, seed)
    if kind in ("die", "always die"):
        os.kill(os.getpid(), signal.SIGKILL)
    return float("nan") if kind == "nan" else 1 / 0


class Sphere:
    """A class that does not inherit the protocol. Its optimum is every gene at `centre`."""

    def __init__(self, centre=0.5):
        self.centre, self.networks = centre, {"policy": Network((2, 2))}

    def evaluate(self, genomes, seeds):
        return np.repeat(-((genomes - self.centre) ** 2).sum(axis=1)[:, None, None], len(seeds), axis=1)


def oddly_named(policy, seed):
    score = add(policy, seed) / 1000
    return {"score": score, "kills/min": seed % 3, "a.b": 2, "$x^$": 3, "Coins": seed % 5, "frame_rate": 60, "100%": 1}
