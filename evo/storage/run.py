"""A run: everything that its checkpoint holds."""

import csv
import html
import os
from dataclasses import dataclass, field, replace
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
from evo.storage.reigns import Reigns
from genomes import InputError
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
        champions: Earlier ones, which `at` reads: "genomes", and the first and last of each one's "generations".
        changes: Those made by `resume`, each with the "generation" after which it came, and its "settings" with
            their values before and after.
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
    champions: Arrays = field(default_factory=dict, repr=False)
    changes: list[dict[str, Any]] = field(default_factory=list, repr=False)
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

    def at(self, generation: int, label: str | None = None) -> Evolved:
        """The champion as it stood after that generation, with the settings that it had then: `RUN.h5@N`.

        Raises:
            InputError: If the run has not come so far, or did not keep that champion.
        """
        name, reigns = shown(self.path), Reigns(self.champions)
        if not 1 <= generation <= self.generation:
            raise InputError(f"{name} has {self.generation:,} generations, counted from 1; got {generation}.")
        genome = self.champion if generation == self.generation else reigns.after(generation)
        if genome is None and not reigns.spans:
            raise InputError(f"{name} did not keep its earlier champions. It has that of generation {self.generation}.")
        if genome is None:
            nearest = reigns.nearest(generation)
            raise InputError(f"{name} did not keep its champion of generation {generation}. The nearest is {nearest}.")
        player = self.player(label or f"{name}@{generation}")
        return replace(player, genomes=genome[None].copy(), settings=self._task_in(generation))

    def _task_in(self, generation: int) -> dict[str, Any]:
        """The `[task]` table, with every later change undone."""
        task = dict(self.config.task)
        for change in (each for each in reversed(self.changes) if each["generation"] >= generation):
            for key, (before, _) in change["settings"].items():
                if key.startswith("task."):
                    task[key.removeprefix("task.")] = before
        return {key: value for key, value in task.items() if value is not None}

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
            "changes": encode(self.changes),
            "can_be_watched": self.can_be_watched,
        }

    def _table(self) -> Arrays:
        return {"generation": np.arange(1, self.generation + 1), **self.history}

    def write_csv(self, out: str | os.PathLike[str]) -> None:
        """Writes the history, a row per generation."""
        with replacing(out, ".csv") as draft, draft.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([self._table(), *zip(*self._table().values(), strict=True)])

    def to_pandas(self) -> Any:
        """The history as a DataFrame, with a "generation" column first. It needs pandas."""
        import pandas

        return pandas.DataFrame(self._table())

    def _repr_html_(self) -> str:
        """In a notebook: its report, and its chart."""
        from evo.cli.reports import overview
        from evo.pictures.charts import chart
        from evo.pictures.files import as_png, inline

        report = html.escape("\n".join(overview(self.summary())))
        return f"<pre>{report}</pre>" + (inline(as_png(chart(self)), "image/png") if self.generation else "")
