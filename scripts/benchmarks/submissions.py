"""Plays an exported agent under the official `env.run`, and checks its statuses, its times and its actions.

Usage: python scripts/benchmarks/submissions.py PLAYER [--games N] [--opponent PLAYER] [--python PATH]

`--python` is an interpreter with NumPy and kaggle-environments; to prove the point, give it one without numba.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import evo
from envs.crawl import Game

OFFICIAL = """
import json, sys
from kaggle_environments import make
seed, out, *agents = sys.argv[1:]
environment = make("crawl", configuration={"randomSeed": int(seed)})
steps = [[[seat.action, seat.status] for seat in step] for step in environment.run(agents)[1:]]
json.dump([steps, [[seat["duration"] for seat in log] for log in environment.logs if log]], open(out, "w"))
"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("player")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--opponent", default="crawl:hunter")
    parser.add_argument("--python", default=sys.executable)
    options = parser.parse_args()
    compiled, turns, same, faults, slowest = evo.load_agent(options.player), 0, 0, 0, 0.0
    with tempfile.TemporaryDirectory() as scratch:
        files = [
            evo.export(player, Path(scratch, f"{at}.py"))
            for at, player in enumerate([options.player, options.opponent])
        ]
        for number in range(options.games):
            game, seat, out = Game(1000 * number), number % 2, Path(scratch, "game.json")
            arguments = [options.python, "-c", OFFICIAL, str(game.seed), out, *files[:: 1 - 2 * seat]]
            subprocess.run(arguments, check=True, capture_output=True, cwd=scratch)
            for step, durations in zip(*json.loads(out.read_text()), strict=True):
                action, status = step[seat]
                turns, slowest = turns + 1, max(slowest, durations[seat])
                same += action == compiled.act(game.observation(seat), game.configuration)
                faults += status not in ("ACTIVE", "DONE")
                game.step(*(action for action, _ in step))
    print(f"{options.player}: {turns:,} turns, {same:,} as compiled, {faults} faulty; slowest {1000 * slowest:.0f} ms")
    sys.exit(same < turns or faults > 0 or slowest >= 0.1)
