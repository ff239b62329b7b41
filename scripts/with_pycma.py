"""Another library's algorithm in evoplay's loop: pycma's CMA-ES, with its diagonal form for large networks.

Usage: pip install cma; python scripts/with_pycma.py [RUN.h5]
"""

import sys

import cma
import numpy as np

import evo


class Pycma:
    """pycma's state is not made of arrays, so a resume replays the seeds that it drew and the results that it heard."""

    def __init__(self, population: int, genes: int, sigma: float = 0.5, diagonal: bool = False) -> None:
        options = {
            "popsize": population,
            "CMA_diagonal": diagonal,
            "randn": self._normal,
            "seed": np.nan,
            "verbose": -9,
        }
        self.strategy = cma.CMAEvolutionStrategy(np.zeros(genes), sigma, options)
        self.seeds: list[int] = []
        self.fitnesses: list[np.ndarray] = []

    def _normal(self, *shape: int) -> np.ndarray:
        return self.rng.standard_normal(shape)

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        return self._sample(int(rng.integers(2**63)))

    def tell(self, genomes: np.ndarray, results: evo.Results) -> None:
        self._update(results.fitness)

    def _sample(self, seed: int) -> np.ndarray:
        self.seeds.append(seed)
        self.rng = np.random.default_rng(seed)
        self.samples = self.strategy.ask()
        return np.array(self.samples)

    def _update(self, fitness: np.ndarray) -> None:
        self.fitnesses.append(fitness)
        self.strategy.tell(self.samples, (-fitness).tolist())  # it minimises

    def contenders(self) -> list[np.ndarray]:
        return [self.strategy.mean]

    def figures(self) -> dict[str, float]:
        return {"sigma": self.strategy.sigma}

    def state(self) -> dict[str, np.ndarray]:
        return {"seeds": np.array(self.seeds), "fitnesses": np.array(self.fitnesses)}

    def restore(self, state: dict[str, np.ndarray]) -> None:
        for seed, fitness in zip(state["seeds"], state["fitnesses"], strict=True):
            self._sample(int(seed))
            self._update(fitness)


if __name__ == "__main__":
    out = sys.argv[1] if len(sys.argv) > 1 else "checkpoints/pycma.h5"
    run = evo.train("snake-winner", generations=100, settings={"algorithm.name": Pycma}, out=out)
    print(f"Scores {run.test['mean_score']:.1f}, on {run.test['games']} fresh games")
