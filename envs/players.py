"""Who plays: evolved genomes, a game's own bot, or someone's agent in a Python file."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from envs.code import Code
from envs.registry import OWN
from genomes import InputError, gene_count
from genomes.network import Networks

OF_TRAINING_ALONE = ("compiled", "importable", "rank_by", "choose_by")  # [task] settings that leave a game as it is


@dataclass(frozen=True, eq=False)
class Evolved:
    """Genomes of one shape, a row each: a champion alone, or a whole generation."""

    label: str
    game: str
    networks: Networks
    genomes: np.ndarray = field(repr=False)
    settings: Mapping[str, Any] = field(default_factory=dict)  # the [task] table that they were trained with
    interface: Mapping[str, Any] = field(default_factory=dict)  # what their inputs and outputs meant there
    code: Code = field(default_factory=Code, repr=False)  # finds the user's code that those settings name

    def __post_init__(self) -> None:
        genes = gene_count(self.networks)
        if self.genomes.ndim != 2 or self.genomes.shape[1] != genes:  # kernels check no bounds
            raise InputError(f"Genomes must have shape (population, {genes}); got {self.genomes.shape}.")

    def __len__(self) -> int:
        return len(self.genomes)

    @property
    def genome(self) -> np.ndarray:
        (only,) = self.genomes
        return only

    def with_genomes(self, genomes: np.ndarray) -> "Evolved":
        return replace(self, genomes=genomes)

    def require(self, interface: Mapping[str, Any]) -> None:
        """Refuses genomes whose inputs or outputs meant something else in training."""
        if self.interface != interface:
            raise InputError(
                f"{self.label} was trained with other sensors or actions ({dict(self.interface)}) than these "
                f"({dict(interface)}). Use the version and the settings that trained it, or train again."
            )


@dataclass(frozen=True)
class Bot:
    """A hand-written player that is part of its game."""

    game: str
    name: str
    settings: str = ""  # such as "hoard=3000,drop=2"

    @classmethod
    def parse(cls, game: str, text: str) -> "Bot":
        name, _, settings = text.partition(",")
        return cls(game, name.strip(), settings)

    def __len__(self) -> int:
        return 1

    def __str__(self) -> str:
        return f"{self.name},{self.settings}" if self.settings else self.name

    @property
    def label(self) -> str:
        return str(self) if self.game == OWN else f"{self.game}:{self}"


@dataclass(frozen=True)
class AgentFile:
    """Anyone's agent, as a Python file in its game's own convention."""

    label: str
    game: str
    path: Path

    def __len__(self) -> int:
        return 1


class StandIn(NamedTuple):
    """The compiled bot that plays most like an agent file, which is too slow to play every training game."""

    file: AgentFile
    bot: Bot
    agreement: float  # the share of the file's orders that the bot would have given too
    share: float  # of its games, that the file still plays itself

    def __str__(self) -> str:
        return (
            f"In training and validation, {self.file.label} played {100 * self.share:g}% of its games. The rest went "
            f"to {self.bot.label}, which gives {self.agreement:.0%} of the same orders. On fresh games it is itself."
        )


Player = Evolved | Bot | AgentFile
RANDOM = Bot(OWN, "random")  # every game of a user's has it


def each_of(players: Player) -> list[Player]:
    if isinstance(players, Evolved):
        return [players.with_genomes(genome[None]) for genome in players.genomes]
    return [players]


def evolved_among(players: Sequence[Player | None]) -> list[Evolved]:
    return [player for player in players if isinstance(player, Evolved)]


def _is_a_rule(name: str, value: Any) -> bool:
    is_a_count = not isinstance(value, str | os.PathLike | list | tuple)  # a game's own `opponents` may be one
    names_players = name == "opponents" and not is_a_count
    return name not in OF_TRAINING_ALONE and value is not None and not names_players


def _rules(player: Evolved) -> dict[str, Any]:
    return {name: value for name, value in player.settings.items() if _is_a_rule(name, value)}


def of_one_task(players: Sequence[Player | None]) -> Evolved:
    """The first evolved player, once it is known that all of them trained on its task."""
    first, *others = evolved_among(players)
    for other in others:
        try:
            np.testing.assert_equal(_rules(other), _rules(first))  # they may hold arrays
        except AssertionError:
            raise InputError(
                f"{first.label} and {other.label} trained on different tasks, so they cannot be compared."
            ) from None
    return first
