"""An `evo.Game` as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from envs.game.python import Episode
from envs.game.schema import Schema
from genomes.errors import unknown


class GameEnvironment(gymnasium.Env[np.ndarray, np.ndarray]):
    """An observation is the inputs, an action the outputs, and a reward the change in the score.

    `reset(seed=n)` is the game of `evo watch --seed n`. With two seats the agent has the first, against a bot.
    """

    def __init__(self, schema: Schema, opponent: str, render_mode: str | None) -> None:
        if opponent.lower() not in schema.bots:
            raise unknown(f"bot of {schema.name}", opponent, schema.bots)
        self.metadata = {"render_modes": ["rgb_array"] if hasattr(schema.kind, "draw") else [], "render_fps": 20}
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise unknown("render mode", render_mode or "", self.metadata["render_modes"])
        self.schema, self.opponent, self.render_mode = schema, opponent.lower(), render_mode
        self.observation_space = spaces.Box(-np.inf, np.inf, (schema.inputs,), np.float64)
        self.action_space = spaces.Box(-np.inf, np.inf, (schema.outputs,), np.float64)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self.episode = Episode(self.schema, int(self.np_random.integers(2**62)) if seed is None else seed % 2**62)
        self._rewarded = 0.0
        return self._next_turn()

    def step(self, action: np.ndarray) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        episode = self.episode
        if not episode.is_over:
            episode.step(np.array(action, np.float64).reshape(self.schema.outputs))
        observation, info = self._next_turn()
        reward, self._rewarded = episode.game.score - self._rewarded, episode.game.score
        return observation, reward, episode.game.done, episode.is_over and not episode.game.done, info

    def _next_turn(self) -> tuple[np.ndarray, dict[str, Any]]:
        episode = self.episode
        while episode.turn and not episode.is_over:
            episode.move(self.opponent)
        if not (episode.game.done and episode.moves):  # a game that is done may have nothing left to observe
            self._seen = episode.observe()
        return self._seen.copy(), {name: getattr(episode.game, name) for name in ("score", *self.schema.metrics)}

    def render(self) -> Any:
        return np.array(self.episode.sketch().image()) if self.render_mode else None
