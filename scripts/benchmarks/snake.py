"""Snake training through `evo train`, beside the same job on evosax and on plain DEAP."""

import json
import os
import subprocess
import sys
from pathlib import Path

from timing import report, train

PEERS = Path(__file__).resolve().parent / "peers"
OTHER_JOBS = {"4-16-12-4": ("article", [16, 12]), "rays, 28-20-12-4": ("rays", [20, 12])}


def peer(name: str, *arguments: object) -> float:
    """Its seconds per generation, which leave out its start-up and compilation."""
    output = subprocess.check_output([sys.executable, PEERS / name, *map(str, arguments)], text=True)
    return json.loads(output.splitlines()[-1])["seconds_per_generation"]


def measure() -> None:
    empty_cache = os.environ | {"NUMBA_CACHE_DIR": str(Path("cache").resolve())}
    for name, most in (("first run ever", 15), ("later runs", 2)):
        report(
            f"a run of one generation, {name}",
            train("snake-classic", "--generations", 1, env=empty_cache)[0],
            "s",
            most=most,
        )

    _, early_memory = train("snake-classic", "--generations", 100)
    total, memory = train("snake-classic")
    evosax, deap = peer("snake_evosax.py"), peer("snake_deap.py")
    report("snake-classic, a generation, all included", total, "ms")  # 1,000 generations
    report("evosax, a generation", 1000 * evosax, "ms")
    report("DEAP, a generation", 1000 * deap, "ms")
    report("ahead of evosax", 1000 * evosax / total, "x", least=50)
    report("ahead of DEAP", 1000 * deap / total, "x", least=1000)
    report(
        "two workers against one",
        train("snake-classic", "--workers", 1)[0] / train("snake-classic", "--workers", 2)[0],
        "x",
        least=1.6,
    )
    report("peak memory", memory, "MB", most=500)
    report("memory at 1,000 generations against 100", memory / early_memory, "x", most=1.15)
    small, large = (train("snake-classic", "--generations", 200, "--population", size) for size in (10_000, 100_000))
    report("time at ten times the population", large[0] / small[0], "x", most=10)
    report("memory at ten times the population", large[1] / small[1], "x", most=10)

    for name, (sensors, hidden) in OTHER_JOBS.items():
        settings = "--set", f"task.sensors={sensors}", "--set", f"network.hidden={hidden}"
        ours = train("snake-classic", "--generations", 50, *settings)[0] / 50
        report(f"ahead of evosax with {name}", peer("snake_evosax.py", 9, sensors, *hidden) / ours, "x", least=10)
