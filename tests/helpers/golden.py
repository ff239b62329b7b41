"""What every player and preset does, in a form that can be recorded and compared.

Usage: python tests/helpers/golden.py     (records tests/golden again; do so only for a change that is meant)
"""

import hashlib
import json
import tempfile
from pathlib import Path

import numpy as np
from support import ROOT, TINY_CRAWL

import evo
from envs import crawl
from envs.snake.game import Game as SnakeGame
from envs.snake.rules import DIRECTIONS, Board

GOLDEN = ROOT / "tests" / "golden"
FIXTURES = ROOT / "tests" / "fixtures"
PRESETS = FIXTURES / "presets-0.1.0"
PLAYERS = [
    *(f"snake:{name}" for name in ("dummy", "star", "tree", "simple", "classic", "winner")),
    *(f"crawl:{name}" for name in ("baseline", "farmer", "hunter", "champion")),
    "crawl:farmer,shuttle=1,guard=450,evade=3,scouts=1",
    *(f"format-1/{name}.h5" for name in ("snake-genetic", "snake-cma", "imported", "crawl", "gym", "own")),
]
SHORT = {"generations": 5, "population": 20, "test_games": 4, "validation": {"every": 2, "games": 4, "contenders": 2}}
GENETIC = {"name": "genetic", "mutants": 0.4, "mutation_rate": 0.2, "sigma": 0.3}


def _snake_trace(agent, seed):
    game, moves = SnakeGame(Board(), seed), []
    agent.reset()
    while not game.done:
        moves.append(agent.act(game.position().body.tolist(), game.position().food))
        game.step(DIRECTIONS.index(moves[-1]))
    return "".join(move[0] for move in moves)


def _crawl_trace(agent, seed):
    """A short digest for each turn, so that a difference shows where it began."""
    game, turns = crawl.Game(seed), []
    opponent = evo.load_agent(("crawl:farmer", "crawl:hunter")[seed % 2])
    while not game.done:
        actions = [each.act(game.observation(seat), game.configuration) for seat, each in enumerate((agent, opponent))]
        turns.append(hashlib.sha256(json.dumps(actions, sort_keys=True).encode()).hexdigest()[:2])
        game.step(*actions)
    return "".join(turns)


def behaviour(name):
    """A player's actions as an agent, and its figures in whole games."""
    player = FIXTURES / name if name.endswith(".h5") else name
    agent, report = evo.load_agent(player), evo.evaluate(player, games=20, workers=1)
    if "crawl" in name:
        traces = [_crawl_trace(agent, seed) for seed in (2, 3)]
    elif name.endswith(("gym.h5", "own.h5")):
        inputs = np.random.default_rng(0).uniform(-1, 1, (20, 4 if "gym" in name else 2))
        traces = np.ravel([agent.act(each) for each in inputs]).round(12).tolist()
    else:
        traces = [_snake_trace(agent, seed) for seed in (2, 3)]
    figures = {key: round(report[key], 9) for key in ("mean_score", "mean_moves", "win_rate") if key in report}
    return {"traces": traces, **figures, **{key: report[key] for key in ("endings", "diagnostics") if key in report}}


def history(preset, algorithm):
    """A short run of a released preset, with its own algorithm or with the genetic one."""
    settings = SHORT | (TINY_CRAWL | {"population": 10} if "crawl" in preset else {})
    if 'name = "gym"' in (PRESETS / f"{preset}.toml").read_text():
        settings |= {"task.compiled": False, "network.scale_inputs": False}
    if preset == "snake-winner":
        settings["network.precision"] = 64
    if algorithm == "genetic":
        settings["algorithm"] = GENETIC
    elif preset in ("snake-simple", "snake-classic"):
        settings["algorithm.mutation_rate"] = 0
    with tempfile.TemporaryDirectory() as scratch:
        options = {"out": Path(scratch, "run.h5"), "workers": 1, "progress": False}
        run = evo.train(PRESETS / f"{preset}.toml", settings=settings, **options)
    tested = {key: value for key, value in run.test.items() if not key.endswith("_ci95")}
    figures = {**run.history, "champion": run.champion[:8], **{f"test {key}": value for key, value in tested.items()}}
    return {name: np.round(values, 9).tolist() for name, values in figures.items() if name != "seconds"}


def uses_cma(preset):
    return 'name = "cma"' in (PRESETS / f"{preset}.toml").read_text()


def runs():
    presets = sorted(path.stem for path in PRESETS.glob("*.toml"))
    return [(preset, algorithm) for preset in presets for algorithm in ["own", "genetic"][: 1 + uses_cma(preset)]]


def linear_algebra():
    """CMA-ES repeats a run only where this comes out the same."""
    steps = np.random.default_rng(0).normal(size=(10, 300))
    values, vectors = np.linalg.eigh(np.eye(60) + (steps.T @ steps)[:60, :60])
    return hashlib.sha256(vectors.tobytes() + np.argsort(values.round(3)).tobytes()).hexdigest()[:16]


def recorded(name):
    return json.loads((GOLDEN / f"{name}.json").read_text())


def _record(name, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (GOLDEN / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    _record("players", {name: behaviour(name) for name in PLAYERS})
    _record("runs", {"linear algebra": linear_algebra(), **{" ".join(run): history(*run) for run in runs()}})
