"""A Gymnasium environment as a training task."""

import json
import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from envs.gym.agent import GymAgent, Space, width_of
from envs.gym.settings import Settings
from envs.registry import ENVIRONMENTS
from envs.settings import Blueprint
from envs.task import Task
from genomes import InputError

LONGEST_EPISODE = 10_000  # for an environment with no limit of its own


def make_environment(settings: Settings, **extras: Any) -> gymnasium.Env:
    try:
        environment = gymnasium.make(
            ENVIRONMENTS.get(settings.id, settings.id),
            settings.max_steps,
            disable_env_checker=True,
            **settings.arguments | extras,
        )
    except (gymnasium.error.Error, ImportError, TypeError) as error:
        raise InputError(f"Gymnasium cannot make {settings.id!r}: {error}") from None
    is_limited = environment.spec and environment.spec.max_episode_steps
    return environment if is_limited else gymnasium.wrappers.TimeLimit(environment, LONGEST_EPISODE)


def describe(space: gymnasium.Space, *, with_bounds: bool) -> Space:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        parts = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
        described = [[key, describe(part, with_bounds=with_bounds)] for key, part in parts]
        return {"kind": "parts", "named": isinstance(space, spaces.Dict), "parts": described}
    shape = list(space.shape or ())
    if isinstance(space, spaces.Discrete | spaces.MultiDiscrete):
        sizes = space.n if isinstance(space, spaces.Discrete) else space.nvec
        return {
            "kind": "choices",
            "shape": shape,
            "sizes": np.ravel(sizes).tolist(),
            "starts": np.ravel(space.start).tolist(),
        }
    if isinstance(space, spaces.MultiBinary):
        return {"kind": "bits", "shape": shape}
    if not isinstance(space, spaces.Box):
        raise InputError(f"A network needs spaces of a fixed size; {type(space).__name__} has none.")
    ends = {"low": space.low, "high": space.high} if with_bounds else {}
    bounds = {name: [each if abs(each) < 1e30 else None for each in end.ravel().tolist()] for name, end in ends.items()}
    return {"kind": "numbers", "shape": shape, "dtype": str(space.dtype), **bounds}


def episode(environment: gymnasium.Env, agent: GymAgent, seed: int) -> Iterator[float]:
    """Plays one episode, and yields each step's reward."""
    observation, _ = environment.reset(seed=seed)
    terminated = truncated = False
    while not (terminated or truncated):
        observation, reward, terminated, truncated, _ = environment.step(agent.act(observation))
        yield float(reward)


@lru_cache(maxsize=64)
def _kept_environment(settings: str, thread: int) -> gymnasium.Env:
    """Making one can cost more than an episode, so each worker keeps its own."""
    return make_environment(Settings.parse(json.loads(settings)))


class GymTask(Task):
    metrics = ("score", "moves")

    def __init__(self, settings: Settings, blueprint: Blueprint) -> None:
        with make_environment(settings) as environment:
            actions = describe(environment.action_space, with_bounds=True)
            observations = describe(environment.observation_space, with_bounds=False)
        self.settings, self.interface = settings, {"observations": observations, "actions": actions}
        self.networks = {"policy": blueprint.network(width_of(observations), width_of(actions))}

    def evaluate(self, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        environment = _kept_environment(self.settings.model_dump_json(), threading.get_ident())
        results = np.empty((len(genomes), len(seeds), len(self.metrics)))
        for genome, games in zip(genomes, results, strict=True):
            agent = GymAgent(self.interface, self.networks["policy"], genome)
            for seed, result in zip(seeds.tolist(), games, strict=True):
                rewards = list(episode(environment, agent, seed))
                result[:] = sum(rewards), len(rewards)
        return results
