"""Makes a run's environments, and plays episodes in them."""

import copy
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from envs.code import ENVIRONMENTS, MAKER, Code
from envs.code.finding import given_as_object
from envs.gym.agent import GymAgent
from envs.gym.settings import Settings
from envs.registry import OUR_ENVIRONMENTS
from genomes import InputError

LONGEST_EPISODE = 10_000  # for an environment with no limit of its own
# Their reset(seed) is known to leave nothing of the last episode. Others, such as BipedalWalker, are made afresh.
FORGETFUL = ("gymnasium.envs.classic_control", "gymnasium.envs.toy_text", "gymnasium.envs.mujoco", "envs.snake")


def _registered(identifier: str, code: Code) -> str:
    name = OUR_ENVIRONMENTS.get(identifier, identifier)
    if "GymV2" in name:
        raise InputError(f"{name} runs whatever its arguments name. Register the environment itself.")
    if ":" in name:
        code.load(name, ENVIRONMENTS)
    return name.rpartition(":")[2]


def _user_source(settings: Settings, code: Code) -> Any:
    if not (settings.importable or settings.label in code.objects):
        raise given_as_object(settings.label, MAKER)
    source = code.load(settings.label, MAKER)
    if isinstance(source, gymnasium.Env) and settings.arguments:
        raise InputError("The setting task.arguments would have no effect: the environment is made already.")
    return source


class Maker:
    """It carries what is registered under the id, which a spawned worker may never have heard of."""

    def __init__(self, settings: Settings, code: Code) -> None:
        self.settings, self._kept = settings, threading.local()
        self.source: Any = _user_source(settings, code) if settings.make else _registered(settings.label, code)
        with self.make() as environment:
            is_registered, kind = not settings.make, type(environment.unwrapped)
            if is_registered and environment.unwrapped.spec:
                self.source = gymnasium.spec(environment.unwrapped.spec.id)
            self.is_forgetful = is_registered and kind.__module__.startswith(FORGETFUL)
            self.observations, self.actions = environment.observation_space, environment.action_space
            self.can_draw = "rgb_array" in environment.metadata.get("render_modes", ())

    @property
    def stock_spec(self) -> EnvSpec | None:
        """What is registered, if that is one of Gymnasium's own and the run leaves its rules alone."""
        is_stock = isinstance(self.source, EnvSpec) and self.is_forgetful
        return self.source if is_stock and not (self.settings.arguments or self.source.kwargs) else None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_kept": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _kept=threading.local())

    def make(self, **extras: Any) -> gymnasium.Env:
        settings = self.settings
        if settings.make:
            environment, limit = self._make_users(extras), settings.max_steps
        else:
            environment, limit = self._make_registered(extras), None
        is_limited = environment.spec and environment.spec.max_episode_steps
        return (
            environment
            if is_limited and not limit
            else gymnasium.wrappers.TimeLimit(environment, limit or LONGEST_EPISODE)
        )

    def _make_registered(self, extras: dict[str, Any]) -> gymnasium.Env:
        settings = self.settings
        try:
            return gymnasium.make(
                self.source, settings.max_steps, disable_env_checker=True, **settings.arguments | extras
            )
        except (gymnasium.error.Error, ImportError, TypeError) as error:
            raise InputError(f"Gymnasium cannot make {settings.id!r}: {error}") from None

    def _make_users(self, extras: dict[str, Any]) -> gymnasium.Env:
        is_made = isinstance(self.source, gymnasium.Env)
        environment = copy.deepcopy(self.source) if is_made else self.source(**self.settings.arguments)
        if not isinstance(environment, gymnasium.Env):
            raise InputError(
                f"{self.settings.make} takes no policy, so it must make a Gymnasium environment; "
                f"got {environment!r:.60}."
            )
        vars(environment.unwrapped).update(extras)  # its maker need know nothing of drawing
        return environment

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
