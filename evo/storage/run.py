"""A run: everything that its checkpoint holds."""

import csv
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from envs.plugin import Player
from evo.config import Config
from evo.storage.files import replacing
from genomes.network import Networks

Arrays = dict[str, np.ndarray]


@dataclass(eq=False)
class Run:
    """What `train`, `resume` and `load_run` return. It can stand wherever a checkpoint's path can."""

    path: Path
    config: Config
    networks: Networks
    interface: dict[str, Any]
    champion: np.ndarray = field(repr=False)
    generation: int = 0  # how many are finished
    seconds: float = 0.0
    validation: dict[str, float] = field(default_factory=dict)  # the champion, on the games that chose it
    test: dict[str, Any] = field(default_factory=dict)  # the champion, on fresh games
    history: Arrays = field(default_factory=dict, repr=False)
    population: Arrays = field(default_factory=dict, repr=False)
    hall_of_fame: Arrays = field(default_factory=dict, repr=False)
    state: Arrays = field(default_factory=dict, repr=False)

    def __fspath__(self) -> str:
        return str(self.path)

    def player(self, label: str) -> Player:
        config = self.config
        return Player(label, config.game, "", self.networks, self.champion, config.task, self.interface)

    def summary(self) -> dict[str, Any]:
        return {
            "path": str(self.path),
            "generation": self.generation,
            "seconds": self.seconds,
            "config": self.config.model_dump(mode="json"),
            "networks": {name: network.describe() for name, network in self.networks.items()},
            "genes": len(self.champion),
            "history": list(self.history),
            "champion": {"validation": self.validation, "test": self.test},
        }

    def write_csv(self, out: str | os.PathLike[str]) -> None:
        """The history, a row per generation."""
        with replacing(out, ".csv") as partial, partial.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["generation", *self.history])
            writer.writerows(zip(range(1, self.generation + 1), *self.history.values(), strict=True))
