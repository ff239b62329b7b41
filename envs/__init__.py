"""What is played: the Task protocol, the games, and the adapters for Gymnasium and for users' own tasks."""

from envs.checker import check_task
from envs.task import Task

__all__ = ["Task", "check_task"]
