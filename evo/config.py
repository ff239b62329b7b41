"""A run's settings: presets, TOML files and overrides. docs/configuration.md describes each."""

import os
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from envs.registry import game_of, plugin
from envs.settings import AnyCase, Blueprint, Table
from genomes.errors import InputError, unknown

PRESETS = Path(__file__).parent / "presets"
MAX_GAMES = 1_000_000

Share = Annotated[float, Field(ge=0, le=1)]
Games = Annotated[int, Field(ge=1, le=MAX_GAMES)]
Rounds = Annotated[int, Field(ge=1, le=20)]
Size = Annotated[PositiveFloat, Field(le=1e12)]


class Operator(Table):
    """A function of `deap.tools` by name. The other keys are its arguments."""

    model_config = ConfigDict(extra="allow")
    name: str


class AlgorithmSettings(Table):
    name: Annotated[Literal["genetic", "cma"], AnyCase] = "genetic"
    weight_range: Size = 1.0
    sigma: Size = 0.1
    restart_every: NonNegativeInt = 0
    elites: Share = 0.2
    mates: Share = 0.2
    children: Share = 0.2
    mutants: Share = 0.0
    mutation_rate: Share = 0.0
    select: Operator | None = None
    mate: Operator | None = None
    mutate: Operator | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for names in (("elites", "mates"), ("elites", "children", "mutants")):
            if (total := sum(getattr(self, name) for name in names)) > 1 + 1e-9:
                raise ValueError(f"The shares {' + '.join(names)} come to {total:.0%}, which is over 100%. Lower one.")
        if self.mutants and not (self.mutation_rate or self.mutate):
            raise ValueError("Mutants would be plain copies. Set algorithm.mutation_rate above 0.")
        if self.name == "cma" and (self.select or self.mate or self.mutate):
            raise ValueError("select, mate and mutate belong to the genetic algorithm. Set algorithm.name=genetic.")
        return self


class TrainingSettings(Table):
    games: Games = 4
    rounds: Rounds = 1
    league: PositiveInt = 8


class ValidationSettings(Table):
    every: PositiveInt = 10
    contenders: PositiveInt = 8
    games: Games = 64
    rounds: Rounds = 3


class Config(Table):
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0
    generations: PositiveInt = 100
    population: PositiveInt = 100
    target: float | None = None
    start_from: str | None = None
    test_games: Games = 100
    save_every_seconds: Annotated[float, Field(ge=0)] = 5.0
    task: dict[str, Any]
    network: Blueprint = Field(default_factory=Blueprint)
    algorithm: AlgorithmSettings = Field(default_factory=AlgorithmSettings)
    training: TrainingSettings = Field(default_factory=TrainingSettings)
    validation: ValidationSettings = Field(default_factory=ValidationSettings)

    @property
    def game(self) -> str:
        return game_of(self.task["name"])

    def task_settings(self) -> Table:
        return plugin(self.game).Settings.parse(self.task, "task.")


def presets() -> dict[str, str]:
    """Each preset, with the comment on its first line."""
    paths = sorted(PRESETS.glob("*.toml"), key=lambda path: path.stem)
    return {path.stem: path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in paths}


def read_source(source: str | os.PathLike[str]) -> dict[str, Any]:
    """The tables of a preset or a TOML file."""
    name, path = os.fspath(source), Path(source).expanduser()
    if name.lower() in presets():
        path = PRESETS / f"{name.lower()}.toml"
    elif path.is_file():
        sys.path.append(str(path.resolve().parent))  # a task's module may lie beside the file that names it
    elif path.suffix or len(path.parts) > 1:
        raise InputError(f"There is no config file at {path}.")
    else:
        raise unknown("preset", name, presets())
    try:
        return _lower_keys(tomllib.loads(path.read_text("utf-8-sig")))
    except ValueError as error:
        raise InputError(f"{path} is not a TOML file in UTF-8: {error}.") from None


def _lower_keys(table: dict[str, Any], depth: int = 2) -> dict[str, Any]:
    """Deeper tables hold other libraries' arguments, which keep their case."""
    lowered = {
        key.lower(): _lower_keys(value, depth - 1) if isinstance(value, dict) and depth > 1 else value
        for key, value in table.items()
    }
    if len(lowered) < len(table):
        raise ValueError("two keys differ only in letter case")
    return lowered


def make_config(tables: dict[str, Any], overrides: Mapping[str, Any]) -> Config:
    """Applies overrides such as `{"task.rows": 8}` to the tables, and checks the result."""
    for key, value in overrides.items():
        parts = key.strip().split(".")
        *parents, last = [part.lower() for part in parts[:2]] + parts[2:]
        table = tables
        for parent in parents:
            table = table.setdefault(parent, {})
            if not isinstance(table, dict):
                raise InputError(f"Unknown setting {key!r}: {parent} is not a table.")
        table[last] = value
    if not isinstance(tables.get("task"), dict) or not isinstance(tables["task"].get("name"), str):
        raise InputError('The config needs a [task] table with a name, such as name = "snake".')
    task_names = [f"task.{name}" for name in plugin(game_of(tables["task"]["name"])).Settings.names()]
    config = Config.parse(tables, also_known=task_names)
    return config.model_copy(update={"task": config.task_settings().model_dump(mode="json")})
