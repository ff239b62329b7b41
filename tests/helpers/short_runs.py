"""A short run of every compiled game, kind of network and hand-written player. It prints what they gave, as JSON.

Usage: python tests/helpers/short_runs.py GAME
"""

import hashlib
import json
import sys
import tempfile
from pathlib import Path

from support import SMALL, TINY_CRAWL

import evo

NEAT, RECURRENT = {"algorithm.name": "neat"}, {"network.recurrent": True}
RUNS = {
    "snake": [
        ("snake-classic", {}),
        ("snake-winner", {"task.rows": 4, "task.columns": 6}),
        ("snake-sight", {"training.starts": 1}),
        ("snake-classic-tuned", {"task.sensors": "rays"}),
        ("snake-duel", {"training.games": 2}),
    ],
    "control": [("cartpole", NEAT), ("acrobot", {}), ("pendulum", RECURRENT), ("mountain-car", {})],
    "crawl": [("crawl", TINY_CRAWL), ("crawl", TINY_CRAWL | {"task.official": {"width": 7, "height": 10}})],
}
MATCHES = {
    "snake": [(f"snake:{name}", {"size": "6x6"}) for name in ("dummy", "star", "tree")],
    "control": [],
    "crawl": [("crawl:champion", {"opponent": f"crawl:{name}"}) for name in ("champion", "hunter,scouts=2", "rammer")],
}


def outcomes(game):
    found = []
    for preset, settings in RUNS[game]:
        with tempfile.TemporaryDirectory() as scratch:
            settings = SMALL | {"population": 20} | settings
            run = evo.train(preset, settings=settings, generations=3, out=Path(scratch, "run.h5"), progress=False)
        found.append([hashlib.sha256(run.population["means"].tobytes()).hexdigest(), run.test["mean_moves"]])
    return found + [evo.evaluate(player, games=40, **options)["mean_moves"] for player, options in MATCHES[game]]


if __name__ == "__main__":
    print(json.dumps(outcomes(sys.argv[1])))
