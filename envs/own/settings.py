"""The `[task]` table of a user's own task."""

from typing import Any

from pydantic import Field, PositiveInt

from envs.settings import OpenTable, Opponents, Table


class Settings(OpenTable):
    """Any other key is a setting of an `evo.Game`."""

    name: str
    inputs: PositiveInt | None = None
    outputs: PositiveInt | None = None
    arguments: dict[str, Any] = Field(default_factory=dict)
    importable: bool = True  # false for an instance, a lambda or a local function


class Rivals(Table):
    """A further key, in a game with two seats."""

    opponents: Opponents
