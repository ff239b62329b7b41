"""The `[task]` table of a Gymnasium run. It can be read without Gymnasium."""

from typing import Any

from pydantic import Field, PositiveInt

from envs.settings import Table


class Settings(Table):
    name: str = "gym"
    id: str
    max_steps: PositiveInt | None = None
    arguments: dict[str, Any] = Field(default_factory=dict)
