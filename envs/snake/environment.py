"""Snake as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from envs.snake.drawing import Scene
from envs.snake.game import Game
from envs.snake.rules import CUT, DEAD, WON
from envs.snake.settings import Settings

BODY, HEAD, FOOD = range(3)


class SnakeEnvironment(gymnasium.Env[np.ndarray, np.int64]):
    """Observation: three planes of (rows, columns): the body, fading from 1 at the head; the head; the food.

    Action: 0 right, 1 down, 2 left, 3 up. Reward: 1 for food, -1 for dying. An episode terminates with a death
    or a win, and is truncated at the rules' limit on moves. `reset(seed=n)` is the game of `evo watch --seed n`.
    """

    metadata = {"render_modes": ["rgb_array", "ansi"], "render_fps": 10}  # noqa: RUF012 (Gymnasium's own convention)

    def __init__(
        self, mode: str = "classic", rows: int = 10, columns: int = 10, render_mode: str | None = None
    ) -> None:
        self.board = Settings.parse({"mode": mode, "rows": rows, "columns": columns}).board
        self.observation_space = spaces.Box(0.0, 1.0, (3, rows, columns), np.float32)
        self.action_space, self.render_mode = spaces.Discrete(4), render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = Game(self.board, int(self.np_random.integers(2**62)) if seed is None else seed % 2**62)
        return self._observe()

    def step(self, action: np.int64) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        snake, score = self.game.snake, self.game.snake.score
        self.game.step(int(action))
        observation, info = self._observe()
        reward = -1.0 if snake.status == DEAD else float(snake.score - score)
        return observation, reward, snake.status in (WON, DEAD), bool(snake.status == CUT), info

    def _observe(self) -> tuple[np.ndarray, dict[str, Any]]:
        position, planes = self.game.position(), np.zeros((3, self.board.rows, self.board.columns), np.float32)
        planes[BODY, *position.body.T] = np.linspace(1, 0, len(position.body), endpoint=False)
        planes[HEAD, *position.body[0]] = planes[FOOD, *position.food] = 1
        return planes, {"score": position.score, "moves": position.moves}

    def render(self) -> Any:
        scene = Scene(self.game.position())
        if self.render_mode == "rgb_array":
            return np.array(scene.image().convert("RGB"))
        return scene.text().plain if self.render_mode == "ansi" else None


gymnasium.register("evoplay/Snake-v0", f"{__name__}:SnakeEnvironment")
