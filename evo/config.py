"""A run's settings. docs/configuration.md describes each."""

from typing import Annotated, Any

from pydantic import Field, NonNegativeInt, PositiveInt

from envs.code import Code
from envs.play import Play
from envs.registry import GAMES, OWN, play_of
from envs.settings import NetworkSettings, OpenTable, Table
from genomes.errors import exits_refused, unknown

MAX_GAMES = 1_000_000

Games = Annotated[int, Field(ge=1, le=MAX_GAMES)]
Rounds = Annotated[int, Field(ge=1, le=20)]


def _ramped(games: int, generation: int, ramp: int) -> int:
    return -(-games * min(generation, ramp) // ramp)


class AlgorithmSettings(OpenTable):
    """The other keys are the algorithm's own."""

    name: str = "genetic"
    restart_every: NonNegativeInt = 0


class TrainingSettings(Table):
    games: Games = 4
    rounds: Rounds = 1
    ramp: PositiveInt = 1  # generations, over which the games rise to that many
    league: PositiveInt = 8
    focus: Annotated[float, Field(ge=0, le=1)] = 0.0  # the share of a division's games that go by the champion's losses
    exploit_every: NonNegativeInt = 0
    exploit_for: PositiveInt = 20  # generations
    starts: PositiveInt = 1
    trial: PositiveInt = 25  # generations, for each of the starts

    def games_in(self, generation: int) -> int:
        """Each start has its own ramp."""
        starts_before = min((generation - 1) // self.trial, self.starts - 1)
        return _ramped(self.games, generation - starts_before * self.trial, self.ramp)

    def ends_a_trial(self, generation: int) -> bool:
        return self.starts > 1 and 0 < generation <= self.starts * self.trial and generation % self.trial == 0

    def unused(self) -> dict[str, str]:
        reasons = {"trial": "there is only one start"} if self.starts == 1 else {}
        return reasons | ({} if self.exploit_every else {"exploit_for": "training.exploit_every is 0"})


class ValidationSettings(Table):
    every: PositiveInt = 10
    contenders: PositiveInt = 8
    games: Games = 64
    rounds: Rounds = 3
    ramp: PositiveInt = 1  # generations, over which the games rise to that many

    def games_in(self, generation: int) -> int:
        return _ramped(self.games, generation, self.ramp)


class Config(Table):
    """Reading one imports none of the code that it names."""

    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0
    generations: PositiveInt = 100
    population: PositiveInt = 100
    target: float | None = None
    start_from: str | None = None
    test_games: Games = 100
    save_every_seconds: Annotated[float, Field(ge=0)] = 5.0
    task: dict[str, Any]
    network: NetworkSettings = Field(default_factory=NetworkSettings)
    algorithm: AlgorithmSettings = Field(default_factory=AlgorithmSettings)
    training: TrainingSettings = Field(default_factory=TrainingSettings)
    validation: ValidationSettings = Field(default_factory=ValidationSettings)

    @property
    def game(self) -> str:
        return game_of(self.task["name"])

    def task_settings(self) -> Table:
        return play_of(self.game).Settings.parse(self.task, "task.")

    def play(self, code: Code) -> Play:
        """The game as it is trained on. This runs the user's code, if the task is theirs."""
        with exits_refused():
            return play_of(self.game).for_training(self.task_settings(), self.network, code)

    def tables(self) -> dict[str, Any]:
        """Every setting, with the values that users' code gets left exactly as they were given."""
        return self.model_dump(exclude={"task"}) | {"task": self.task}

    def flat(self) -> dict[str, Any]:
        """The same, by dotted names."""
        return flattened(self.tables())


def flattened(tables: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in tables.items():
        flat |= {f"{name}.{key}": each for key, each in value.items()} if isinstance(value, dict) else {name: value}
    return flat


def game_of(task_name: str) -> str:
    """The game behind a `[task]` table's name."""
    if ":" in task_name:
        return OWN
    named = [game for game in GAMES if game != OWN]
    if task_name.lower() not in named:
        raise unknown("task", task_name, [*named, "module:name"])
    return task_name.lower()
