"""What `make demo` runs: train, chart, load and score. Each demo is saved under a name of its own.

Usage: python scripts/demo.py [GENERATIONS]
"""

import itertools
import sys
from pathlib import Path

import evo

if __name__ == "__main__":
    names = (Path("checkpoints", f"demo-{number}.h5") for number in itertools.count(1))
    out = next(name for name in names if not name.exists())
    print("Evolving 5,000 snakes with the preset snake-simple.", flush=True)
    run = evo.train("snake-simple", out=out, generations=int(sys.argv[1]) if len(sys.argv) > 1 else None)
    chart = evo.plot(run)
    move = evo.load_agent(run).act(body=[(5, 2), (5, 1), (5, 0)], food=(1, 7))
    report = evo.evaluate(run, games=1000, seed=1)
    interval = " (95% interval {:.0f} to {:.0f})".format(*bounds) if (bounds := report["mean_moves_ci95"]) else ""
    print(
        f"\n{run.generation:,} generations took {run.seconds:.0f} s. As an agent, the champion opens with {move!r}.\n"
        f"On 1,000 fresh games it wins {report['win_rate']:.1%}, "
        f"in {report['mean_moves']:.0f} moves{interval}.\n\n"
        f"The run:    {out}\n"
        f"The chart:  {chart}\n\n"
        "Try next:\n"
        "  source .venv/bin/activate\n"
        f"  evo watch {out}\n"
        "  evo watch snake:winner\n"
        "  evo train snake-winner --minutes 2\n"
        "  evo list"
    )
