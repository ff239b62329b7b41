import json
import random
import threading
import time
from pathlib import Path

import numpy as np
import pytest
import toy_tasks
from support import assert_same_run, run_evo, write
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
        evo.resume(part.path, generations=6)
    assert_same_run(whole, evo.resume(part.path, generations=6, task=Sphere(2.0), progress=False))


class Leaky(Sphere):
    def evaluate(self, genomes, seeds):
        return np.random.default_rng(seeds[0]).random((len(genomes), len(seeds), 1))


class Cliquey(Sphere):
    def evaluate(self, genomes, seeds):
        return np.array([[[genome @ genomes[seed % len(genomes)]] for seed in seeds] for genome in genomes])


class Flat(Sphere):
    def evaluate(self, genomes, seeds):
        return np.zeros(len(genomes))


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (lambda policy, seed: random.random(), "not reproducible: the same genomes"),
        (Leaky, "not reproducible: a game's result changed"),
        (Cliquey, "not reproducible: a game's result changed"),
        (Flat, r"\(3, 2, 1\); got float64 of shape \(3,\)"),
        (lambda policy, seed: [1, 2], "wrong shape"),
        (lambda policy, seed: float("nan"), "NaN"),
        (lambda policy, seed: {"points": 1}, "objectives .* must be among its metrics"),
        (lambda policy, seed: {"score": 1} | ({"coins": 1} if seed else {}), "'coins' in some games and not in others"),
        (lambda policy, seed: exit(), r"called sys\.exit"),
        (object, "needs `evaluate"),
    ],
)
def test_the_checker_names_a_tasks_fault_before_anything_is_written(task, cause, train):
    with pytest.raises(evo.InputError, match=cause):
        train(task, {} if isinstance(task, type) else ENDS)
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


ARGUMENTS = {
    "limit": float("inf"),
    "Prizes": {1: 10.0, (0, 1): None, "$float": "1"},
    "size": (3, [4]),
    "walls": np.array([[1, 0]], np.int8),
    "step": np.float32(0.1),
    "map": Path("maps/one.txt"),
}


def fussy(policy, seed, **arguments):
    assert repr(arguments) == repr(ARGUMENTS)
    return toy_tasks.add(policy, seed)


def test_arguments_arrive_as_given_or_are_refused(train):
    run = train(fussy, ENDS | {"task.arguments": ARGUMENTS})
    assert evo.resume(run.path, generations=7, task=fussy, progress=False).generation == 7
    assert json.dumps(run.summary(), allow_nan=False)
    with pytest.raises(evo.InputError, match=r"cannot hold the set in task\.arguments\.cells"):
        train(fussy, ENDS | {"task.arguments": {"cells": {1, 2}}})


@pytest.mark.parametrize(
    ("task", "settings"),
    [(Sphere, {"network.hidden": [3]}), (Sphere, {"task.inputs": 7}), (Sphere(), {"task.arguments": {"centre": 1}})],
)
def test_a_setting_that_a_class_would_ignore_is_refused(task, settings, train):
    with pytest.raises(evo.InputError, match="would have no effect"):
        train(task, settings)


def test_a_resume_goes_by_the_names_of_the_tasks_figures(train):
    def before(policy, seed):
        return {"score": toy_tasks.add(policy, seed), "coins": 5, "gems": 6}

    def after(policy, seed):
        return {"jewels": 6, "coins": 5, "score": toy_tasks.add(policy, seed)}

    run = evo.resume(train(before, ENDS, generations=2), generations=6, task=after, progress=False)
    assert np.array_equal(run.champion, train(before, ENDS).champion)
    assert run.history["champion_coins"].tolist() == [5] * 6
    np.testing.assert_equal(run.history["champion_jewels"], [np.nan] * 2 + [6] * 4)
    np.testing.assert_equal(run.history["mean_gems"], [6] * 2 + [np.nan] * 4)
    assert evo.plot(run).exists()


def seeding_globally(policy, seed):
    np.random.seed(seed)
    time.sleep(1e-4)  # lets another thread in
    return policy(np.random.uniform(-1, 1, 2))[0]


def test_a_task_that_seeds_the_global_generator_gives_one_run_on_threads(train):
    assert_same_run(*(train(seeding_globally, ENDS, generations=2, backend="threads", workers=each) for each in (1, 3)))


class Crash(Exception):
    def __init__(self, place, speed):
        super().__init__(f"at {place}, doing {speed}")
        self.speed = speed


@pytest.mark.parametrize(
    ("speed", "error", "cause"),
    [
        (lambda: 9, Crash, "at the wall, doing 9"),
        (threading.Lock, RuntimeError, "Crash: at the wall"),
        (exit, evo.InputError, "exit"),
    ],
)
def test_whatever_a_worker_raises_comes_home(speed, error, cause, train):
    def play(policy, seed):
        if seed > 2:
            raise Crash("the wall", speed())
        return 0

    with pytest.raises(error, match=cause):
        train(play, ENDS | {"network.scale_inputs": False})


def test_what_a_task_prints_stays_out_of_the_json():
    write("noisy.py", "import os\ndef play(policy, seed):\n    print('hi')\n    os.write(1, b'ho')\n    return 1")
    write("run.toml", 'generations = 1\npopulation = 10\n[task]\nname = "noisy:play"\ninputs = 2\noutputs = 1')
    for command in (
        ["train", "run.toml", "--out", "run.h5"],
        ["eval", "run.h5"],
        ["resume", "run.h5", "--generations", 2],
    ):
        result = run_evo(*command, "--json")
        assert json.loads(result.stdout) and "hi" in result.stderr


def outbid(policy, opponent, seed, canvas=None):
    ours, theirs = (np.tanh(player([seed % 2])[0]) for player in (policy, opponent))
    for bid in (ours, theirs) if canvas else ():
        canvas.rectangle(0, 0, 0.5 + bid / 2, 1)
        canvas.show(f"bid {bid:.2f}")
    return {"score": ours - theirs, "win_rate": (np.sign(ours - theirs) + 1) / 2}


def test_a_function_can_have_an_opponent_and_a_drawing(train, capsys):
    run = train(outbid, {"task.inputs": 1, "task.outputs": 1}, generations=9, backend="threads")
    assert len(run.state["league"]) > 1 and evo.evaluate(run)["win_rate"] == 1
    assert evo.evaluate(run, opponent=run)["mean_score"] == 0
    evo.watch(run, opponent=run)
    assert "bid 1.00" in capsys.readouterr().out


class Chasing(Sphere):
    """The best genome is its rival's plus one."""

    def against(self, rivals):
        return Sphere(rivals[0] + 1)


def test_a_class_with_against_meets_past_champions(train):
    run = train(Chasing, {"algorithm.name": "cma", "training.league": 1}, generations=40, backend="threads")
    assert run.champion.min() > 3 and evo.evaluate(run, opponent=run)["mean_score"] == pytest.approx(-6)
