"""What the benchmarks share."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

EVO = [sys.executable, "-m", "evo"]
PEERS = Path(__file__).resolve().parent / "peers"
misses: list[str] = []


def seconds(work: Callable[[], Any], repeats: int = 1) -> float:
    """The least of several timings."""
    timings = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        timings.append(time.perf_counter() - started)
    return min(timings)


def command(*arguments: object, **options: Any) -> tuple[float, float]:
    """The wall-clock seconds and the peak megabytes of one `evo` command, start-up included."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(
        [*EVO, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options
    ) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        if process.returncode:
            raise RuntimeError(f"exit status {process.returncode}: {process.stderr.read().decode()}")
    return time.perf_counter() - started, peak / 2**20


def train(preset: str, *arguments: object, **options: Any) -> tuple[float, float]:
    return command("train", preset, "--out", "run.h5", "--force", *arguments, **options)


def options(settings: dict[str, object]) -> list[str]:
    return [word for key, value in settings.items() for word in ("--set", f"{key}={json.dumps(value)}")]


def peer(name: str, *arguments: object) -> dict[str, float]:
    """Its own figures, which leave out its start-up and compilation."""
    output = subprocess.check_output([sys.executable, PEERS / name, *map(str, arguments)], text=True)
    return json.loads(output.splitlines()[-1])


def report(name: str, value: float, unit: str, *, least: float | None = None, most: float | None = None) -> None:
    missed = (least is not None and value < least) or (most is not None and value > most)
    goal = f"at least {least:g}" if least is not None else f"at most {most:g}" if most is not None else ""
    figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"  {name:<66}{figure:>9} {unit:<8}{goal}{'  MISSED' if missed else ''}", flush=True)
    if missed:
        misses.append(name)
