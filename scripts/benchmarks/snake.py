"""Snake training through `evo train`, beside the same job on evosax and on plain DEAP."""

import os
import shutil
from pathlib import Path

from timing import options, peer, report, train

OTHER_JOBS = {"4-16-12-4": ("article", [16, 12]), "rays, 28-20-12-4": ("rays", [20, 12])}


def peers_seconds(name: str, *arguments: object) -> float:
    return peer(name, *arguments)["seconds_per_generation"]


def measure_own_sensors() -> None:
    shutil.copy(Path(__file__).resolve().parents[1] / "own_snake.py", ".")
    copy_of_rays = {"task.sensors": "own_snake:rays", "task.inputs": 28}
    train("snake-classic-tuned", "--generations", 1, *options(copy_of_rays))
    built_in, own = (
        train("snake-classic-tuned", "--generations", 40, *options(settings))[0]
        for settings in ({"task.sensors": "rays"}, copy_of_rays)
    )
    report("a user's copy of the rays, against the built-in ones", built_in / own, "x", least=0.5)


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
    evosax, deap = peers_seconds("snake_evosax.py"), peers_seconds("snake_deap.py")
    report("snake-classic, a generation, all included", total, "ms")  # 1,000 generations
    report("evosax, a generation", 1000 * evosax, "ms")
    report("DEAP, a generation", 1000 * deap, "ms")
    report("ahead of evosax", 1000 * evosax / total, "x", least=120)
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
        report(
            f"ahead of evosax with {name}", peers_seconds("snake_evosax.py", 9, sensors, *hidden) / ours, "x", least=10
        )
    measure_own_sensors()
