"""Users' algorithms and operators."""

import importlib
import json
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, assert_same_run, run_evo, write
from toy_tasks import Sphere

import evo

CLIMBER = """
    import numpy as np

    class Climber:
        def __init__(self, population, genes, step=0.1):
            self.shape, self.step, self.best = (population, genes), step, np.zeros(genes)
        def ask(self, rng):
            return self.best + rng.normal(0, self.step, self.shape)
        def tell(self, genomes, results):
            self.best = genomes[results.fitness.argmax()]
        def state(self):
            return {"best": self.best}
        def restore(self, state):
            self.best = state["best"]
"""


def test_a_hill_climber_from_the_users_folder_trains_cartpole_and_resumes_exactly():
    write("my_search.py", CLIMBER)
    command = "train", "cartpole", "--set", "algorithm.name=my_search:Climber", "--set", "algorithm.step=0.5"
    whole = json.loads(run_evo(*command, "--out", "whole.h5", "--generations", 12, "--json").stdout)
    assert whole["champion"]["test"]["mean_score"] > 450
    run_evo(*command, "--out", "part.h5", "--generations", 5, check=True)
    run_evo("resume", "part.h5", "--generations", 12, check=True)
    assert_same_run("whole.h5", "part.h5")
    assert "Did you mean 'algorithm.step'" in run_evo(*command, "--set", "algorithm.stp=1").stderr


class Fickle:
    """Sound until a file named `trouble` says how to fail."""

    def __init__(self, population, genes):
        self.shape, self.best = (population, genes), np.zeros(genes)

    def ask(self, rng):
        genomes = self.best + rng.normal(0, 0.1, self.shape)
        trouble = Path("trouble").read_text() if Path("trouble").exists() else ""
        return {"shape": genomes[1:], "nan": genomes * np.nan}.get(trouble, genomes)

    def tell(self, genomes, results):
        self.best += genomes[results.order[0]] - self.best
        if Path("trouble").exists():
            raise KeyError("oops")

    def figures(self):
        return {"size $": float(np.abs(self.best).sum())}

    def state(self):
        return {"best/so far": self.best}

    def restore(self, state):
        self.best = state["best/so far"]


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("shape", r"ask returns must have shape \(60, 64\)"),
        ("nan", "NaN"),
        ("raise", r"in tell, raised KeyError.*line"),
    ],
)
def test_a_failing_algorithm_is_named_and_its_run_resumes(trouble, cause, train):
    settings = {"algorithm.name": Fickle}
    with pytest.raises(evo.InputError, match=cause):
        train(
            settings=settings,
            out="run.h5",
            callback=lambda seen: seen["generation"] == 3 and not write("trouble", trouble),
        )
    Path("trouble").unlink()
    assert_same_run(evo.resume("run.h5", settings=settings, progress=False), train(settings=settings))
    assert "size $" in evo.plot("run.h5", out="run.svg").read_text()


def test_operators_from_the_users_folder_breed_and_resume_exactly(train):
    write(
        "my_operators.py",
        """
        import random

        def pick(individuals, k):
            return [max(random.sample(individuals, 4), key=lambda each: each.fitness) for _ in range(k)]

        def average(ind1, ind2):
            ind1[:] = [(one + other) / 2 for one, other in zip(ind1, ind2)]
            return ind1, ind2

        def nudge(individual, size):
            individual[random.randrange(len(individual))] += random.gauss(0, size)
            return (individual,)
        """,
    )
    named = {"select": "my_operators:pick", "mate": "my_operators:average"}
    settings = {"algorithm": named | {"mutate": {"name": "my_operators:nudge", "size": 0.2}}}
    whole, part = (train(Sphere, settings, generations=count, backend="threads") for count in (20, 3))
    assert_same_run(whole, evo.resume(part.path, generations=20, backend="threads", progress=False))
    assert whole.validation["score"] > -0.1
    mine = importlib.import_module("my_operators")
    objects = {"select": mine.pick, "mate": mine.average, "mutate": partial(mine.nudge, size=0.2)}
    assert_same_run(whole, train(Sphere, {"algorithm": objects}, generations=20, backend="threads"))


@pytest.mark.parametrize("name", ["with_pycma:Pycma", "with_pyribs:MapElites"])
def test_the_scripts_with_other_libraries_learn_and_resume_exactly(name, train, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    whole, part = (train("snake-classic-tuned", {"algorithm.name": name}, generations=count) for count in (20, 7))
    assert_same_run(whole, evo.resume(part.path, generations=20, progress=False))
    assert whole.history["elite_score"][-1] > 3 * whole.history["elite_score"][0]
