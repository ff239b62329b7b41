"""MAP-Elites from pyribs: the best genome for each pair of values of two metrics, here Snake's score and moves.

Usage: pip install ribs; python scripts/with_pyribs.py [RUN.h5]
"""

import sys

import numpy as np
from ribs.archives import GridArchive

import evo

FIELDS = ("solution", "objective", "measures")


class MapElites:
    def __init__(
        self,
        population: int,
        genes: int,
        metrics: tuple[str, str] = ("score", "moves"),
        ranges: tuple[tuple[float, float], tuple[float, float]] = ((0, 97), (0, 2500)),
        cells: int = 20,
        sigma: float = 0.2,
    ) -> None:
        self.shape, self.metrics, self.sigma = (population, genes), metrics, sigma
        self.archive = GridArchive(solution_dim=genes, dims=(cells, cells), ranges=ranges)

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        if self.archive.empty:
            return rng.uniform(-1, 1, self.shape)
        parents = rng.choice(self.state()["solution"], self.shape[0])  # with `rng`, so that a resume draws the same
        return parents + rng.normal(0, self.sigma, self.shape)

    def tell(self, genomes: np.ndarray, results: evo.Results) -> None:
        self.archive.add(genomes, results.fitness, np.column_stack([results[name] for name in self.metrics]))

    def contenders(self) -> list[np.ndarray]:
        return [] if self.archive.empty else [self.archive.best_elite["solution"]]

    def figures(self) -> dict[str, float]:
        return {"coverage": self.archive.stats.coverage}

    def state(self) -> dict[str, np.ndarray]:
        by_cell = self.archive.data("index").argsort()
        return {name: self.archive.data(name)[by_cell] for name in FIELDS}

    def restore(self, state: dict[str, np.ndarray]) -> None:
        self.archive.add(*(state[name] for name in FIELDS))


if __name__ == "__main__":
    out = sys.argv[1] if len(sys.argv) > 1 else "checkpoints/map-elites.h5"
    run = evo.train("snake-classic-tuned", generations=200, settings={"algorithm.name": MapElites}, out=out)
    elites, measures = run.state["solution"], run.state["measures"]
    slowest = evo.with_genome(run, elites[measures[:, 1].argmax()])
    print(f"{len(elites)} kinds of snake. The slowest makes {evo.evaluate(slowest)['mean_moves']:.0f} moves a game.")
