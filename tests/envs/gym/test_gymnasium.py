import subprocess
import sys
import textwrap

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from PIL import Image
from support import assert_same_run, load_without_numba, run_evo, write

import evo
from envs.gym.agent import decode_action, flatten_observation, width_of
from envs.gym.spaces import describe

TINY = {"population": 6, "validation.games": 2, "test_games": 2, "training.games": 1}
SPACES = [
    spaces.Discrete(3, start=-1),
    spaces.Box(-2, 5, (2, 3)),
    spaces.Box(np.float32([0, -np.inf, -np.inf]), np.float32([np.inf, 1, np.inf])),
    spaces.Box(0, 9, (2,), np.int64),
    spaces.MultiDiscrete([2, 4]),
    spaces.MultiDiscrete([2, 4], np.int32),
    spaces.Box(0, np.inf, (2,), np.int64),
    spaces.Box(0, 255, (2,), np.uint8),
    spaces.Dict({(0, 1): spaces.Discrete(2), (1, 1): spaces.Discrete(3)}),
    spaces.MultiBinary(3),
    spaces.Dict({"b": spaces.Discrete(2), "a": spaces.Tuple([spaces.Box(0, 1, (2,)), spaces.Discrete(4)])}),
]


@pytest.mark.parametrize("space", SPACES)
def test_observations_flatten_as_in_gymnasium_and_actions_fit_their_space(space):
    described, rng = describe(space, with_bounds=True), np.random.default_rng(0)
    space.seed(0)
    for _ in range(20):
        value = space.sample()
        assert np.array_equal(flatten_observation(described, value), spaces.flatten(space, value))
        action = decode_action(described, 10 * rng.normal(size=width_of(described)))
        assert space.contains(action) and getattr(action, "dtype", space.dtype) == space.dtype


def test_one_of_several_spaces_is_picked_and_then_filled():
    described = describe(spaces.OneOf([spaces.Discrete(2), spaces.Box(-1, 1, (1,))]), with_bounds=True)
    assert flatten_observation(described, (1, np.array([0.5]))).tolist() == [0, 1, 0, 0, 0.5]
    assert decode_action(described, np.array([1, 0, 0, 1, 0.5])) == (0, 1)


def test_an_environment_that_keeps_state_across_resets_resumes_exactly(train):
    settings = TINY | {"task.id": "BipedalWalker-v3", "task.max_steps": 60}
    whole, part = (train("cartpole", settings, generations=count, workers=1) for count in (4, 2))
    assert_same_run(whole, evo.resume(part, generations=4, progress=False))


GRID = """
    import gymnasium

    class Grid(gymnasium.Env):
        observation_space = gymnasium.spaces.Dict({(0, 0): gymnasium.spaces.Discrete(2)})
        action_space = gymnasium.spaces.Discrete(2)
        def reset(self, seed=None, options=None):
            return {(0, 0): 0}, {}
        def step(self, action):
            return {(0, 0): 1}, action, True, False, {}

    gymnasium.register("Grid-v0", Grid)
"""


def test_a_module_of_environments_in_the_working_folder_is_found_by_every_command():
    write("my_envs.py", GRID)
    run_evo("train", "cartpole", "--set", "task.id=my_envs:Grid-v0", "--generations", 1, "--out", "run.h5", check=True)
    run_evo("resume", "run.h5", "--generations", 2, check=True)
    assert run_evo("eval", "run.h5").returncode == 0


def test_an_environment_registered_in_a_notebook_reaches_spawned_workers():
    cell = "evo.train('cartpole', settings={'task.id': 'Grid-v0'}, generations=1, backend='spawn', workers=1)"
    program = f"{textwrap.dedent(GRID)}\nimport evo\nprint({cell}.test['mean_score'])"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "1.0\n"


def make_doubled():
    return gymnasium.wrappers.TransformReward(gymnasium.make("CartPole-v1"), lambda reward: 2 * reward)


@pytest.mark.parametrize("source", [make_doubled, make_doubled()], ids=["function", "environment"])
def test_an_environment_or_its_maker_trains_with_its_wrappers(source, train):
    settings = TINY | {"task.max_steps": 30}
    whole, part = (train(source, settings, generations=count) for count in (3, 2))
    assert_same_run(whole, evo.resume(part.path, generations=3, task=source, progress=False))
    assert whole.test["mean_score"] == 2 * whole.test["mean_moves"] <= 60
    assert evo.watch(whole, out="end.png").exists()


@pytest.mark.parametrize("identifier", ["Pendulum-v1", "FrozenLake-v1", "LunarLander-v3", "evoplay/Snake-v0"])
def test_an_agent_and_its_export_replay_the_episodes_of_eval(identifier, train):
    run = train("cartpole", TINY | {"task.id": identifier, "task.max_steps": 40, "network.hidden": [1]}, generations=2)
    seed = int(evo.seeds.game_seeds(0, evo.seeds.FRESH, 1)[0])
    agent, exported = evo.load_agent(run), load_without_numba(evo.export(run, "agent.py"))["act"]
    environment = gymnasium.make(f"envs.snake.environment:{identifier}", max_episode_steps=40)
    observation, rewards, over = environment.reset(seed=seed)[0], [], False
    while not over:
        assert np.array_equal(agent.act(observation), exported(observation))
        observation, reward, *ends, _ = environment.step(agent.act(observation))
        rewards, over = [*rewards, float(reward)], any(ends)
    report = evo.evaluate(run, games=1)
    assert (report["mean_score"], report["mean_moves"]) == (sum(rewards), len(rewards))


def test_an_episode_can_be_watched(train, capsys):
    run = train("cartpole", TINY | {"task.max_steps": 5}, generations=1)
    with Image.open(evo.watch(run, out="pole.gif")) as gif:
        assert gif.n_frames == 5
    evo.watch(run)
    assert "score 5.0  moves 5" in capsys.readouterr().out


def test_an_unknown_id_is_a_clear_error(train):
    with pytest.raises(evo.InputError, match=r"cannot make 'CartPol-v1'.*CartPole"):
        train("cartpole", {"task.id": "CartPol-v1"})


@pytest.mark.parametrize(
    ("module", "arguments", "extra"),
    [("gymnasium", ["cartpole"], "gym"), ("distributed", ["snake-simple", "--scheduler", "127.0.0.1:1"], "dask")],
)
def test_a_missing_extra_gives_the_install_command(module, arguments, extra):
    program = f"import sys; sys.modules[{module!r}] = None; from evo.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", program, "train", *arguments], capture_output=True, text=True)
    assert result.returncode == 1 and f'pip install ".[{extra}]"' in result.stderr and "Traceback" not in result.stderr
