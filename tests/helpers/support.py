"""What many tests share."""

import builtins
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import h5py
import numpy as np
import pytest

from evo.configuring import set_up
from evo.executors import open_executor
from evo.storage.run import Run
from evo.training.contest import Contest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
EVO = [sys.executable, "-m", "evo"]
SMALL = {"population": 60, "validation.every": 4, "validation.games": 8, "validation.contenders": 4, "test_games": 8}
TINY_CRAWL = {
    "population": 6,
    "network.hidden": [2],
    "task.crew_hidden": [1],
    "task.drawn": 0,
    "training.games": 2,
    "validation": {"every": 2, "games": 2, "contenders": 2},
    "test_games": 2,
}

# Maze Crawler takes half a minute to compile; keeping its tests on one worker leaves the other free meanwhile.
compiles_crawl = pytest.mark.xdist_group("crawl")


def as_options(settings):
    return [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]


def run_evo(*arguments, **options):
    return subprocess.run([*EVO, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def contents(path):
    """Every dataset and attribute of a checkpoint, but for the time that it took."""
    found = {}

    def collect(name, item):
        found.update({f"{name}@{key}": value for key, value in item.attrs.items() if key != "seconds"})
        if isinstance(item, h5py.Dataset) and name != "history/seconds":
            found[name] = item[...]

    with h5py.File(path) as file:
        collect("", file)
        file.visititems(collect)
    return found


def assert_same_run(one, other):
    first, second = contents(one), contents(other)
    assert first.keys() == second.keys()
    assert [name for name in first if not np.array_equal(first[name], second[name])] == []


def article_weights(mode):
    path = SHARED / "snake" / f"article-{mode}.json"
    if not path.exists():
        pytest.skip("the article's weights are not part of this project, and ../shared/snake is absent")
    return path


def load_without_numba(path):
    """Runs an exported file as Kaggle does, and fails if it imports anything but NumPy and the standard library."""

    def guarded_import(name, *arguments, **options):
        assert name.partition(".")[0] in {"numpy", *sys.stdlib_module_names}, f"the export imports {name}"
        return __import__(name, *arguments, **options)

    namespace = {"__builtins__": {**vars(builtins), "__import__": guarded_import}}
    exec(compile(Path(path).read_text("utf-8"), str(path), "exec"), namespace)
    return namespace


def results_of(source, genomes, seeds, settings=None, testing=False):
    """What training would measure, by metric, each of shape (genomes, seeds)."""
    setup = set_up(source, settings or {})
    entrant = Run.starting(Path("run.h5"), setup.config, setup.code, setup.play).player()
    contest = Contest(setup.play, setup.play.opponents, entrant).enrol(entrant.genome, 1)
    if testing:
        contest = contest.testing(setup.play.for_testing())
    genomes = genomes(len(entrant.genome)) if callable(genomes) else genomes
    with open_executor(True, 1) as executor:
        results = contest.results(executor, genomes, np.array(seeds))
    return dict(zip(contest.names, np.moveaxis(results, -1, 0), strict=True))


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(textwrap.dedent(text), "utf-8")
    return Path(path)
