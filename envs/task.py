"""What training needs from a game."""

from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

import numpy as np

from genomes import InputError, gene_count
from genomes.network import Networks


class Task(Protocol):
    """Plays genomes on seeds. Subclass it to inherit the defaults."""

    networks: Networks
    """The shape of a genome."""

    metrics: tuple[str, ...] = ("score",)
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


@runtime_checkable
class LeagueTask(Protocol):
    """A task in which genomes also meet past champions."""

    def against(self, rivals: np.ndarray) -> Task: ...


def compiled_inputs(task: Task, genomes: np.ndarray, seeds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The arguments of `evaluate` in the one form that kernels are compiled for. Kernels check no bounds."""
    genomes, genes = np.require(genomes, np.float64, ("C", "W")), gene_count(task.networks)
    if genomes.ndim != 2 or genomes.shape[1] != genes:
        raise InputError(f"Genomes must have shape (population, {genes}); got {genomes.shape}.")
    return genomes, np.require(seeds, np.int64, ("C", "W"))
