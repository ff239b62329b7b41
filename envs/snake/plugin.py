"""Snake's entry points for training, measuring, watching and exporting."""

from envs.snake.arena import SnakeArena as arena
from envs.snake.arena import recipe
from envs.snake.task import Settings
from envs.snake.task import SnakeTask as task

__all__ = ["Settings", "arena", "recipe", "task"]
