"""A user's class that evaluates many genomes at once."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from envs.fixtures import SOLO, Against, Fixtures, by_opponent
from envs.league import League
from envs.metrics import Metric, as_metrics
from envs.play import Play, refuse_opponent
from envs.players import Evolved, Player
from genomes import InputError
from genomes.network import Network, Networks


class Task(Protocol):
    """Plays genomes on seeds. Subclass it to inherit the defaults.

    With a method `against(rivals)`, it trains by self-play. That gets a past champion, as an array of shape
    (1, genes), and returns the task in which every genome meets it.
    """

    networks: Networks
    """The shape of a genome."""

    metrics: Sequence[str | Metric] = ("score",)
    """What is measured in each game."""

    objectives: Mapping[str, float] = {"score": 1.0}
    """The metrics that rank genomes: 1 for more, -1 for less. A later one only breaks ties."""

    compiled: bool = False
    """Whether `evaluate` releases the GIL and is thread-safe. If so it runs on threads, otherwise on processes."""

    interface: Mapping[str, Any] = {}
    """Plain data that says what the networks' inputs and outputs mean. A checkpoint records it."""

    def evaluate(self, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        """Results of shape (genomes, seeds, metrics). Each depends on its genome and its seed alone."""

    def for_testing(self) -> "Task":
        """The game without training's shortcuts, on which a champion is chosen and measured."""
        return self


class TaskPlay(Play):
    has_own_networks = True

    def __init__(self, task: Any) -> None:
        networks = getattr(task, "networks", None)
        if not (networks and isinstance(networks, Mapping) and hasattr(task, "evaluate")):
            raise InputError(
                'A task class needs `evaluate(genomes, seeds)` and `networks = {"policy": Network((4, 8, 2))}`; '
                f"{type(task).__name__} lacks one."
            )
        for network in networks.values():
            if not isinstance(network, Network):
                raise InputError(f"Each of a task's networks must be an evo.Network; got {network!r:.60}.")
            network.check()
        self.task, self.networks = task, dict(networks)
        self.metrics = as_metrics(getattr(task, "metrics", Task.metrics))
        self.objectives = getattr(task, "objectives", Task.objectives)
        self.interface = getattr(task, "interface", Task.interface)
        self.opponents = League() if hasattr(task, "against") else SOLO

    def measuring(self, opponent: Player | None) -> Play:
        play = self.for_testing()
        if opponent and not hasattr(play.task, "against"):
            refuse_opponent(opponent, "a task with no `against(rivals)`")
        if opponent and not isinstance(opponent, Evolved):
            raise InputError(f"This task's opponent must be a checkpoint; got {opponent.label}.")
        play.opponents = Against(opponent, seats=1) if opponent else SOLO
        return play

    def admit(self, player: Evolved) -> None:
        super().admit(player)
        if dict(player.networks) != self.networks:
            raise InputError(f"The task now has other networks than those of {player.label}.")

    def is_compiled(self, players: Player) -> bool:
        return getattr(self.task, "compiled", False)

    def for_testing(self) -> "TaskPlay":
        return TaskPlay(self.task.for_testing() if hasattr(self.task, "for_testing") else self.task)

    def play(self, players: Evolved, fixtures: Fixtures) -> np.ndarray:
        results = np.empty((len(players), len(fixtures), len(self.metrics)))
        for opponent, places in by_opponent(fixtures).items():
            task = self.task.against(opponent.genomes.copy()) if isinstance(opponent, Evolved) else self.task
            figures = np.asarray(task.evaluate(players.genomes.copy(), fixtures.seed[places]))  # its own to change
            expected = (len(players), len(places), len(self.metrics))
            if figures.shape != expected or figures.dtype.kind not in "biuf":
                raise InputError(
                    f"The task must return numbers of shape (genomes, seeds, metrics) = {expected}; "
                    f"got {figures.dtype} of shape {figures.shape}."
                )
            results[:, places] = figures
        return results
