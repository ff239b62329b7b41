"""CMA-ES against the genetic algorithm: the same population, games and generations, over three seeds.

Usage: python scripts/benchmarks/algorithms.py [PRESET...]
"""

import sys
import tempfile
import tomllib
from pathlib import Path

import evo
from evo.configuring import PRESETS

BUDGETS = {  # generations, and the figure compared
    "snake-simple-tuned": (150, "mean_moves"),
    "snake-classic-tuned": (600, "mean_score"),
    "snake-winner": (150, "mean_cost"),
    "cartpole": (10, "mean_score"),
    "acrobot": (12, "mean_score"),
    "lunar-lander": (15, "mean_score"),
}
GENETIC = {
    "name": "genetic",
    "elites": 0.1,
    "mates": 0.1,
    "children": 0.4,
    "mutants": 0.5,
    "mutation_rate": 0.1,
    "sigma": 0.3,
}
CMA = {"name": "cma", "sigma": 0.5}

if __name__ == "__main__":
    for preset in sys.argv[1:] or BUDGETS:
        generations, figure = BUDGETS[preset]
        own = tomllib.loads((PRESETS / f"{preset}.toml").read_text())["algorithm"]
        for algorithm in (GENETIC, CMA):
            table = (
                own if own["name"] == algorithm["name"] else algorithm | {"restart_every": own.get("restart_every", 0)}
            )
            with tempfile.TemporaryDirectory() as scratch:
                options = {
                    "generations": generations,
                    "settings": {"algorithm": table},
                    "progress": False,
                }
                runs = [evo.train(preset, seed=seed, out=Path(scratch, f"{seed}.h5"), **options) for seed in (1, 2, 3)]
            figures = [run.test[figure] for run in runs]
            print(
                f"{preset:20} {algorithm['name']:8} {generations} generations:",
                *(f"{each:.4g}" for each in figures),
                flush=True,
            )
