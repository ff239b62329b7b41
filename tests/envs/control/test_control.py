from pkgutil import resolve_name

import gymnasium
import numpy as np
import pytest

import evo
from envs.game.python import Episode
from envs.game.schema import Schema
from envs.gym.agent import decode_action
from envs.gym.spaces import describe
from envs.registry import TWINS

STATES = {
    "CartPole": ("place", "speed", "tilt", "spin"),
    "Acrobot": ("shoulder", "elbow", "shoulder_spin", "elbow_spin"),
    "Pendulum": ("angle", "spin"),
    "MountainCar": ("place", "speed"),
    "MountainCarContinuous": ("place", "speed"),
}


@pytest.mark.parametrize("identifier", TWINS)
def test_a_twin_keeps_in_lockstep_with_gymnasium(identifier):
    """Gymnasium takes the twin's state before each step, so that chaos cannot magnify a rounding."""
    kind, real, rng = resolve_name(TWINS[identifier]), gymnasium.make(identifier), np.random.default_rng(0)
    actions, ends = describe(real.action_space, with_bounds=True), set()
    for seed in range(6):
        episode, is_over = Episode(Schema(kind, {}), seed), False
        real.reset(seed=seed)
        while not is_over:
            state = real.unwrapped.state = np.array([getattr(episode.game, name) for name in STATES[kind.__name__]])
            pumping = np.sign(state[-1]) * np.linspace(1, -1, kind.outputs) * (-1 if kind.outputs > 1 else 1)
            outputs, before = rng.normal(size=kind.outputs) + seed * pumping, episode.game.score
            observation, reward, terminated, truncated, _ = real.step(decode_action(actions, outputs))
            episode.step(outputs)
            assert episode.observe() == pytest.approx(observation, abs=1e-5)
            assert episode.game.score - before == pytest.approx(reward, abs=1e-5)
            is_over = terminated or truncated
            assert (episode.game.done, episode.is_over) == (terminated, is_over)
        ends.add(terminated)
    assert any(ends) == (kind.__name__ != "Pendulum")


@pytest.mark.parametrize("identifier", TWINS)
def test_a_twin_starts_where_gymnasium_does(identifier):
    schema, real = Schema(resolve_name(TWINS[identifier]), {}), gymnasium.make(identifier)
    ours = np.array([Episode(schema, seed).observe() for seed in range(2000)])
    theirs = np.array([real.reset(seed=seed)[0] for seed in range(2000)])
    assert (
        np.abs(np.quantile(ours, [0, 0.5, 1], axis=0) - np.quantile(theirs, [0, 0.5, 1], axis=0))
        <= 0.06 * np.ptp(theirs, axis=0)
    ).all()


@pytest.mark.parametrize(
    ("preset", "least"), [("cartpole", 500), ("acrobot", -80), ("pendulum", -170), ("mountain-car", -115)]
)
def test_a_preset_is_solved_and_its_figure_comes_from_gymnasium(preset, least):
    run = evo.train(preset, progress=False)
    assert run.test["mean_score"] == evo.evaluate(run)["mean_score"] >= least


def test_other_rules_train_in_gymnasium_itself(train):
    settings = {"task.arguments": {"sutton_barto_reward": True}, "population": 6}
    assert train("cartpole", settings, generations=1).history["best_score"][0] <= 0
    with pytest.raises(evo.InputError, match=r"task\.compiled = true needs"):
        train("cartpole", settings | {"task.compiled": True})
