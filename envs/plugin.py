"""What a game's `plugin` module provides, so that every command works on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from envs.settings import Blueprint, Table
from envs.task import Task
from genomes import InputError
from genomes.network import Networks

if TYPE_CHECKING:
    from PIL.Image import Image
    from rich.text import Text


@dataclass(frozen=True, eq=False)
class Player:
    """Who plays: hand-written (`script` is its name or its file), or evolved (the other fields)."""

    label: str
    game: str
    script: str = ""
    networks: Networks = field(default_factory=dict)
    genome: np.ndarray = field(default_factory=lambda: np.zeros(0))
    settings: Mapping[str, Any] = field(default_factory=dict)  # the [task] table that it was trained with
    interface: Mapping[str, Any] = field(default_factory=dict)

    def require(self, interface: Mapping[str, Any]) -> None:
        """Refuses an evolved player whose inputs or outputs meant something else in training."""
        if self.interface != interface:
            raise InputError(
                f"{self.label} was trained with other sensors or actions ({dict(self.interface)}) than these "
                f"({dict(interface)}). Use the version and the settings that trained it, or train again."
            )


class Conditions(NamedTuple):
    """What the user asked of an evaluation. `None` leaves it to the game."""

    mode: str | None = None
    size: int | str | None = None
    opponent: Player | None = None

    def allow_only(self, game: str, *allowed: str) -> None:
        for name, value in self._asdict().items():
            if value is not None and name not in allowed:
                raise InputError(f"--{name} does not apply to {game}. Leave it out.")


class Recipe(NamedTuple):
    """An agent as a class and plain arguments, so that it can be built here or written into a file."""

    kind: type
    arguments: tuple[Any, ...]

    def build(self) -> Any:
        return self.kind(*self.arguments)


class Frame(Protocol):
    """One moment of a game."""

    def text(self) -> "Text": ...

    def image(self) -> "Image": ...


class Arena(Protocol):
    """A game under fixed conditions, in which players are measured and watched."""

    conditions: Mapping[str, Any]
    seats: int = 1  # games per seed
    usual_games: int = 1000

    def is_compiled(self, player: Player) -> bool:
        return True

    def play(self, player: Player, seeds: np.ndarray) -> dict[str, np.ndarray]:
        """Each measure, of shape (seeds, seats). NaN where one does not apply to a game."""

    def film(self, player: Player, seed: int) -> Iterator[Frame]: ...

    def replay(self, player: Player, seed: int) -> dict[str, Any]:
        raise InputError("This game has no JSON replay. Write a .gif or a .png.")


class Plugin(Protocol):
    @property
    def Settings(self) -> type[Table]:
        """The `[task]` table."""

    def task(self, settings: Any, blueprint: Blueprint) -> Task: ...

    def arena(self, players: Sequence[Player], conditions: Conditions) -> Arena: ...

    def recipe(self, player: Player, conditions: Conditions) -> Recipe: ...
