import random
from pathlib import Path

import numpy as np
import pytest
import toy_tasks
from support import assert_same_run, run_evo
from toy_tasks import ENDS, Sphere

import evo


def test_a_function_is_learnt_and_its_agent_plays_it(train):
    run = train(toy_tasks.add, ENDS | {"algorithm.name": "cma", "network.hidden": []}, generations=40)
    assert evo.load_agent(run)([0.2, 0.5]) == pytest.approx([0.7], abs=0.01)
    assert evo.evaluate(run)["mean_score"] > -0.01


def test_a_class_named_in_a_config_gets_its_arguments():
    Path("sphere.toml").write_text(
        '[task]\nname = "toy_tasks:Sphere"\narguments = {centre = -0.25}\n[algorithm]\nname = "cma"'
    )
    assert evo.train("sphere.toml", generations=40, progress=False).champion == pytest.approx(-0.25, abs=0.01)


def test_an_instance_must_be_given_again_to_resume(train):
    whole, part = train(Sphere(2.0), generations=6), train(Sphere(2.0), generations=3)
    with pytest.raises(evo.InputError, match=r"task=\.\.\."):
        evo.resume(part, generations=6)
    assert_same_run(whole, evo.resume(part, generations=6, task=Sphere(2.0), progress=False))


class Leaky(Sphere):
    def evaluate(self, genomes, seeds):
        return np.random.default_rng(seeds[0]).random((len(genomes), len(seeds), 1))


class Flat(Sphere):
    def evaluate(self, genomes, seeds):
        return np.zeros(len(genomes))


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (lambda policy, seed: random.random(), "not reproducible: the same genomes"),
        (Leaky, "not reproducible: a game's result changed"),
        (Flat, r"\(3, 2, 1\); got float64 of shape \(3,\)"),
        (lambda policy, seed: [1, 2], "wrong shape"),
        (lambda policy, seed: float("nan"), "NaN"),
        (lambda policy, seed: {"points": 1}, "objectives .* must be among its metrics"),
        (dict, "needs `evaluate"),
    ],
)
def test_the_checker_names_a_tasks_fault_before_anything_is_written(task, cause, train):
    with pytest.raises(evo.InputError, match=cause):
        train(task, ENDS)
    assert not list(Path().glob("*.h5"))


def test_opening_a_checkpoint_never_imports_the_code_that_it_names():
    Path("marking.py").write_text(
        "open('imported', 'w').close()\ndef play(policy, seed):\n    return policy([1, 2])[0]"
    )
    Path("run.toml").write_text('generations = 2\n[task]\nname = "marking:play"\ninputs = 2\noutputs = 1')
    assert run_evo("train", "run.toml", "--out", "run.h5").returncode == 0
    Path("imported").unlink()
    for command in (["inspect", "run.h5"], ["plot", "run.h5"], ["export", "run.h5", "--out", "agent.py"]):
        assert run_evo(*command).returncode == 0
    assert not Path("imported").exists()
