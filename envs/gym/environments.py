"""Makes a run's environments, and plays episodes in them."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from envs.code import ENVIRONMENTS, Code
from envs.gym.agent import GymAgent
from envs.gym.settings import Settings
from envs.registry import OUR_ENVIRONMENTS
from genomes import InputError

LONGEST_EPISODE = 10_000  # for an environment with no limit of its own
# Their reset(seed) is known to leave nothing of the last episode. Others, such as BipedalWalker, are made afresh.
FORGETFUL = ("gymnasium.envs.classic_control", "gymnasium.envs.toy_text", "gymnasium.envs.mujoco", "envs.snake")


class Maker:
    """It carries what is registered under the id, which a spawned worker may never have heard of."""

    def __init__(self, settings: Settings, code: Code) -> None:
        self.settings, self._kept = settings, threading.local()
        name = OUR_ENVIRONMENTS.get(settings.id, settings.id)
        if "GymV2" in name:
            raise InputError(f"{name} runs whatever its arguments name. Register the environment itself.")
        if ":" in name:
            code.load(name, ENVIRONMENTS)
        self.spec: str | EnvSpec = name.rpartition(":")[2]
        with self.make() as environment:
            assert environment.unwrapped.spec
            self.spec = gymnasium.spec(environment.unwrapped.spec.id)
            self.is_forgetful = type(environment.unwrapped).__module__.startswith(FORGETFUL)
            self.observations, self.actions = environment.observation_space, environment.action_space
            self.can_draw = "rgb_array" in environment.metadata.get("render_modes", ())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kept": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _kept=threading.local())

    def make(self, **extras: Any) -> gymnasium.Env:
        settings = self.settings
        try:
            environment = gymnasium.make(
                self.spec, settings.max_steps, disable_env_checker=True, **settings.arguments | extras
            )
        except (gymnasium.error.Error, ImportError, TypeError) as error:
            raise InputError(f"Gymnasium cannot make {settings.id!r}: {error}") from None
        is_limited = environment.spec and environment.spec.max_episode_steps
        return environment if is_limited else gymnasium.wrappers.TimeLimit(environment, LONGEST_EPISODE)

    def for_one_episode(self) -> AbstractContextManager[gymnasium.Env]:
        if not self.is_forgetful:
            return self.make()
        if not hasattr(self._kept, "environment"):  # making one can cost more than an episode
            self._kept.environment = self.make()
        return nullcontext(self._kept.environment)


def episode(environment: gymnasium.Env, agent: GymAgent, seed: int) -> Iterator[float]:
    """Plays one episode, and yields each step's reward."""
    observation, _ = environment.reset(seed=seed)
    agent.reset()
    terminated = truncated = False
    while not (terminated or truncated):
        observation, reward, terminated, truncated, _ = environment.step(agent.act(observation))
        yield float(reward)
