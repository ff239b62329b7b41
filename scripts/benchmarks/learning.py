"""How well the presets, NEAT, recurrence and scaling learn their standard problems, on seeds 1 and up.

Usage: python scripts/benchmarks/learning.py [control|xor|memory|units]...
"""

import contextlib
import sys
import tempfile
from typing import Any

import gymnasium
import numpy as np

import evo
from envs.control.cart_pole import CartPole

SEEDS = (1, 2, 3)
TRUTH = np.array([0, 1, 1, 0])


def show(name: str, source: Any, settings: dict[str, Any], **options: Any) -> None:
    runs = [evo.train(source, seed=seed, settings=settings, force=True, progress=False, **options) for seed in SEEDS]
    scores = ", ".join(f"{run.test['mean_score']:.4g}" for run in runs)
    print(f"{name}: {scores}, in at most {max(run.seconds for run in runs):.1f} s", flush=True)


def control() -> None:
    for preset in ("cartpole", "acrobot", "pendulum", "mountain-car"):
        show(preset, preset, {})


def answer_xor(policy: Any, seed: int) -> dict[str, float]:
    answers = np.array([policy([one, other])[0] for one in (0, 1) for other in (0, 1)])
    return {"score": -((answers - TRUTH) ** 2).sum(), "right": ((answers > 0.5) == TRUTH).sum()}


def xor() -> None:
    settings = {
        "task.inputs": 2,
        "task.outputs": 1,
        "algorithm.name": "neat",
        "training.games": 1,
        "validation.games": 1,
    }
    options = {
        "population": 150,
        "generations": 300,
        "workers": 1,
        "backend": "threads",
        "force": True,
        "progress": False,
    }
    runs = [
        evo.train(answer_xor, seed=seed, settings=settings, callback=lambda seen: seen["best_right"] == 4, **options)
        for seed in range(1, 101)
    ]
    solved, spent = sum(run.history["best_right"][-1] == 4 for run in runs), [150 * run.generation for run in runs]
    print(f"XOR: {solved} of 100 solved, in a mean of {np.mean(spent):,.0f} evaluations and at most {max(spent):,}")


def seeing(change: Any, size: int) -> gymnasium.Env:
    space = gymnasium.spaces.Box(-np.inf, np.inf, (size,))
    return gymnasium.wrappers.TransformObservation(gymnasium.make("CartPole-v1"), change, space)


def without_velocities() -> gymnasium.Env:
    return seeing(lambda observation: observation[::2], 2)


def in_millimetres() -> gymnasium.Env:
    return seeing(lambda observation: observation * [1000, 1000, 1, 1], 4)


class BlindPole(CartPole):
    inputs = 2

    def observe(self, inputs: np.ndarray) -> None:
        inputs[0], inputs[1] = self.place, self.tilt


def recall(policy: Any, seed: int) -> float:
    """Shows a sign once, and asks for it three blank steps later."""
    sign = np.random.default_rng(seed).choice([-1, 1])
    for shown in (sign, 0, 0, 0):
        (answer,) = policy([shown])
    return float(answer * sign > 0)


def memory() -> None:
    for name, recurrent in (("recurrent", True), ("perceptron", False)):
        settings = {"network.recurrent": recurrent, "algorithm.name": "cma"}
        show(f"a sign recalled, {name}", recall, settings | {"task.inputs": 1, "task.outputs": 1}, generations=20)
        show(f"CartPole with no velocities, compiled, {name}", BlindPole, settings, generations=300)
    limits = {"minutes": 1, "generations": 10**6}
    show(
        "the same through a Gymnasium wrapper, recurrent",
        without_velocities,
        {"network.recurrent": True, "algorithm.name": "cma"},
        **limits,
    )


def units() -> None:
    show("CartPole with two inputs in millimetres", in_millimetres, {"target": 500})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for section in (control, xor, memory, units):
            if section.__name__ in (sys.argv[1:] or [section.__name__]):
                section()
