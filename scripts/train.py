"""Launches a run. Copy this file, and edit the call.

Usage: python scripts/train.py [RUN.h5] [GENERATIONS]
"""

import sys

import evo

if __name__ == "__main__":
    out = sys.argv[1] if len(sys.argv) > 1 else "checkpoints/first.h5"
    generations = int(sys.argv[2]) if len(sys.argv) > 2 else 200
    run = evo.train("snake-classic", generations=generations, seed=1, out=out, settings={"algorithm.elites": 0.2})
    print(f"{run.path}: the champion scores {run.test['mean_score']:.1f} on {run.test['games']} fresh games")
