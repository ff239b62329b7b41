"""The `[task]` table of a user's own task."""

from typing import Any

from pydantic import Field, PositiveInt

from envs.code import Code
from envs.code.finding import is_importable
from envs.settings import Table


class Settings(Table):
    name: str
    inputs: PositiveInt | None = None
    outputs: PositiveInt | None = None
    arguments: dict[str, Any] = Field(default_factory=dict)
    importable: bool = True  # false for an instance, a lambda or a local function


def table_for(source: Any, code: Code) -> dict[str, Any]:
    """The `[task]` table that stands for an object."""
    return {"name": code.name_of(source), "importable": is_importable(source)}
