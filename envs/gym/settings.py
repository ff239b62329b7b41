"""The `[task]` table of a Gymnasium run. It can be read without Gymnasium."""

from typing import Any, Self

from pydantic import Field, PositiveInt, model_validator

from envs.settings import Table


class Settings(Table):
    name: str = "gym"
    id: str | None = None
    make: str | None = None  # module:function, in place of an id
    max_steps: PositiveInt | None = None
    arguments: dict[str, Any] = Field(default_factory=dict)
    compiled: bool | None = None  # whether to train on our twin of the environment; by default, if there is one
    importable: bool = True  # false where `make` stands for an instance, a lambda or a local function

    @model_validator(mode="after")
    def _names_one_environment(self) -> Self:
        if bool(self.id) == bool(self.make):
            raise ValueError("A gym task needs task.id, or else task.make; not both.")
        return self

    @property
    def label(self) -> str:
        return self.id or self.make or ""
