"""CMA-ES against the genetic algorithm: the same population, games and generations, over three seeds.

Usage: python scripts/benchmarks/algorithms.py [PRESET...]
"""

import sys
import tempfile
import tomllib
from pathlib import Path

import numpy as np

import evo
from evo.configuring import PRESETS

BUDGETS = {  # generations, and the figure compared
    "snake-simple-tuned": (150, "mean_moves"),
    "snake-classic-tuned": (600, "mean_score"),
    "snake-winner": (150, "mean_cost"),
    "cartpole": (10, "mean_score"),
    "acrobot": (12, "mean_score"),
    "lunar-lander": (15, "mean_score"),
    "crawl": (20, "baseline_win_rate farmers_win_rate hunters_win_rate"),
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
SHORTER = {"crawl": {"training.games": 8, "validation.games": 70, "test_games": 140}}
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
                    "settings": {"algorithm": table, **SHORTER.get(preset, {})},
                    "progress": False,
                }
                runs = [evo.train(preset, seed=seed, out=Path(scratch, f"{seed}.h5"), **options) for seed in (1, 2, 3)]
            # A league differs from run to run, so Maze Crawler is judged on the opponents that all share.
            figures = [np.mean([run.test[key] for key in figure.split()]) for run in runs]
            print(
                f"{preset:20} {algorithm['name']:8} {generations} generations:",
                *(f"{each:.4g}" for each in figures),
                flush=True,
            )
