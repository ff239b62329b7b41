"""The `[task]` table of a user's own task."""

from typing import Any

from pydantic import Field, PositiveInt

from envs.settings import OpenTable


class Settings(OpenTable):
    """Any other key is a setting of an `evo.Game`."""

    name: str
    inputs: PositiveInt | None = None
    outputs: PositiveInt | None = None
    arguments: dict[str, Any] = Field(default_factory=dict)
    importable: bool = True  # false for an instance, a lambda or a local function
