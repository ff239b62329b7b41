"""Measures evolved players on a game that is nothing but its task."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from envs.checker import checked_results
from envs.plugin import Arena, Frame, Player
from envs.settings import Blueprint
from envs.task import Task
from genomes import InputError


class TaskArena(Arena):
    usual_games = 100

    def __init__(self, tasks: Mapping[Player, Task], name: str) -> None:
        """Each player has a task of its own, because their networks may differ in shape."""
        self.tasks, self.conditions = {player.label: task for player, task in tasks.items()}, {"task": name}
        for player, task in tasks.items():
            player.require(task.interface)
            if dict(player.networks) != dict(task.networks):
                raise InputError(f"The task {name} now has other networks than those of {player.label}.")

    def is_compiled(self, player: Player) -> bool:
        return self.tasks[player.label].compiled

    def play(self, player: Player, seeds: np.ndarray) -> dict[str, np.ndarray]:
        task = self.tasks[player.label]
        results = checked_results(task, player.genome[None].copy(), seeds)[0]
        return {name: results[:, [column]] for column, name in enumerate(task.metrics)}

    def film(self, player: Player, seed: int) -> Iterator[Frame]:
        raise InputError("A task of your own has no drawing. Load its agent with evo.load_agent, and draw that.")


def require_one_task(players: Sequence[Player]) -> Mapping[str, Any]:
    """The task table that all the players share."""
    if any(player.settings != players[0].settings for player in players):
        raise InputError("These players trained on different tasks, so they cannot be compared.")
    return players[0].settings


def blueprint_of(player: Player) -> Blueprint:
    network: Any = next(iter(player.networks.values()))
    return Blueprint(
        hidden=network.sizes[1:-1], activation=network.activation, output=network.output, bias=network.bias
    )
