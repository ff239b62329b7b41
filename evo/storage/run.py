"""A run: everything that its checkpoint holds."""

import csv
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from envs.code import Code
from envs.metrics import Metric
from envs.play import Play
from envs.players import Evolved
from evo.config import Config
from evo.storage.files import replacing, shown
from evo.storage.plain import encode
from genomes.network import Networks, gene_count

Arrays = dict[str, np.ndarray]


@dataclass(eq=False)
class Run:
    """What `train`, `resume` and `load_run` return. It is its own champion, whatever becomes of its file.

    Attributes:
        path: Its checkpoint.
        config: Every setting.
        networks: The shape of its genomes, by name.
        champion: The champion's flat genome.
        generation: How many are finished.
        seconds: How long they took, not counting compilation.
        validation: The champion's means on the games that chose it.
        test: Its means and intervals on fresh games, under the keys of `evaluate`. Empty until the run ends.
        notes: What the run has to say about itself, in sentences.
        history: A value per generation, under names such as "mean_moves" and "champion_score".
        population: The last generation, best first: "genomes", "means" and "fitness".
        hall_of_fame: The best on validation games, best first: "genomes" and "means".
    """

    path: Path
    config: Config
    networks: Networks
    interface: dict[str, Any]
    champion: np.ndarray = field(repr=False)
    generation: int = 0
    seconds: float = 0.0
    metrics: tuple[Metric, ...] = ()
    validation: dict[str, float] = field(default_factory=dict)
    test: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    history: Arrays = field(default_factory=dict, repr=False)
    population: Arrays = field(default_factory=dict, repr=False)
    hall_of_fame: Arrays = field(default_factory=dict, repr=False)
    state: Arrays = field(default_factory=dict, repr=False)
    code: Code = field(default_factory=Code, repr=False)
    can_be_watched: bool = field(default=False, repr=False)

    @classmethod
    def starting(cls, path: Path, config: Config, code: Code, play: Play) -> Self:
        blank = np.zeros(gene_count(play.networks))
        return cls(
            path, config, play.networks, dict(play.interface), blank, code=code, can_be_watched=play.can_be_watched
        )

    def __fspath__(self) -> str:
        return str(self.path)

    def player(self, label: str | None = None) -> Evolved:
        config, genomes = self.config, self.champion[None].copy()
        return Evolved(
            label or shown(self.path), config.game, self.networks, genomes, config.task, self.interface, self.code
        )

    def summary(self) -> dict[str, Any]:
        """What `evo inspect --json` prints."""
        return {
            "path": shown(self.path),
            "generation": self.generation,
            "seconds": self.seconds,
            "config": encode(self.config.tables()),
            "networks": {name: network.describe() for name, network in self.networks.items()},
            "genes": len(self.champion),
            "metrics": [[metric.name, metric.kind] for metric in self.metrics],
            "history": list(self.history),
            "champion": {"validation": self.validation, "test": self.test},
            "notes": self.notes,
            "can_be_watched": self.can_be_watched,
        }

    def write_csv(self, out: str | os.PathLike[str]) -> None:
        """Writes the history, a row per generation."""
        with replacing(out, ".csv") as draft, draft.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["generation", *self.history])
            writer.writerows(zip(range(1, self.generation + 1), *self.history.values(), strict=True))
