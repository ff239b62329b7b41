"""Every command and call that users make, small and at ten times the size, on settings that nothing was tuned to."""

import json
import re
import runpy
import shlex
import time
from functools import partial
from pathlib import Path

import numpy as np
from timing import command, report, seconds

import evo
from envs.crawl import Game
from evo.configuring import presets
from evo.storage.checkpoint import save

ODD_SNAKE = "--set task.rows=13 --set task.columns=7 --set network.hidden=[11,5] --set network.activation=tanh"
COMMANDS = [  # {} takes each size in turn
    ("--help", [""]),
    ("list", [""]),
    (f"train snake-classic {ODD_SNAKE} --generations 20 --out odd.h5 --force --population {{}}", [3000, 30_000]),
    ("train snake-simple --population 200 --out long.h5 --force --generations {}", [1000, 10_000]),
    ("train crawl --set task.official.width={} --generations 1 --population 8 --set test_games=20 --force", [14, 44]),
    ("resume odd.h5 --generations {}", [21]),
    ("resume odd.h5 --set training.games=2 --generations {}", [22]),
    ("inspect {}", ["odd.h5", "long.h5"]),
    ("plot {}", ["odd.h5", "long.h5"]),
    ("import weights.json --mode simple --out imported.h5 --force", [""]),
    ("eval snake:winner --games {}", [1000, 10_000]),
    ("eval snake:star --games 1 --size {}", [16, 50]),
    ("eval snake:tree --games 1 --size {}", [16, 50]),
    ("eval crawl:champion --opponent crawl:hunter --games {}", [1000, 10_000]),
    ("compare snake:star snake:tree snake:winner --plot spread.png --games {}", [1000, 10_000]),
    ("eval crawl:champion --games 20 --range {}", [12, 120]),
    ("watch snake:tree --out game.gif --size {}", [16, 50]),
    ("watch crawl:farmer --out game.{}", ["png", "json", "gif"]),
    ("inspect game.json", [""]),
    ("watch game.json --out game.{}", ["png", "gif"]),
    ("watch odd.h5@1 odd.h5 --network --out game.{}", ["png", "gif"]),
    ("draw {}", ["snake:classic", "crawl:champion"]),
    ("eval duel:champion --opponent careful --games {}", [1000, 10_000]),
    ("study cartpole --vary algorithm.name=genetic,cma,es,neat --seeds 5 --out study", [""]),
    ("plot study", [""]),
    ("export {} --out main.py", ["snake:winner", "crawl:champion"]),
    ("eval main.py --opponent crawl:hunter --games {}", [4, 40]),
    ("train crawl --set task.opponents=main.py --set test_games=4 --force --generations {}", [1]),
]


def time_snake_agents() -> None:
    for player, size in (("snake:classic", 10), ("snake:winner", 10), ("snake:winner", 32), ("snake:tree", 32)):
        load = partial(evo.load_agent, player, size=size)
        report(f"load_agent({player!r}, size={size})", 1e3 * seconds(load, 3), "ms")
        coil = [(row, column if row % 2 else size - 1 - column) for row in range(size // 2) for column in range(size)]
        exported = runpy.run_path(str(evo.export(player, "agent.py", size=size)))["act"]
        for name, act in (("loaded", load().act), ("exported", exported)):
            spent = seconds(partial(act, coil[::-1], (size - 1, 3)), 50)
            report(f"  act, {name}, on a body of {len(coil)}", 1e6 * spent, "us")


def time_crawl_agents() -> None:
    exported = runpy.run_path(str(evo.export("crawl:champion", "agent.py")))["agent"]
    for name, agent in (("loaded", evo.load_agent("crawl:champion")), ("exported", exported)):
        game, opponent, spent = Game(5), evo.load_agent("crawl:farmer"), []
        while not game.done:
            seen, started = game.observation(0), time.perf_counter()
            orders = agent(seen, game.configuration)
            spent.append(time.perf_counter() - started)
            game.step(orders, opponent(game.observation(1), game.configuration))
        report(f"crawl:champion, {name}, the median move", 1e6 * float(np.median(spent)), "us")


def time_checkpoints() -> None:
    for population in (10_000, 100_000):
        run = evo.train("snake-classic", generations=1, population=population, force=True, progress=False)
        report(f"save a checkpoint of {population:,} genomes", 1e3 * seconds(partial(save, run), 3), "ms")
        report(f"load a checkpoint of {population:,} genomes", 1e3 * seconds(partial(evo.load_run, run), 3), "ms")
    run, spent = evo.load_run("long.h5"), []
    for _ in range(2):
        spent.append(seconds(partial(save, run), 3))
        report(f"save a history of {len(run.history['mean_moves']):,} generations", 1e3 * spent[-1], "ms")
        run.history = {name: np.tile(values, 10) for name, values in run.history.items()}
    report("saving ten times the history", spent[1] / spent[0], "x", most=10)


def measure() -> None:
    matrices = {"IntermediateNeurons": np.ones((8, 4)).tolist(), "OutputNeurons": np.ones((4, 8)).tolist()}
    Path("weights.json").write_text(json.dumps(matrices))
    each_preset = [("train {} --generations 2 --set test_games=20 --force", list(presets()))]
    for template, sizes in each_preset + COMMANDS:
        for size in sizes:
            line = template.format(size)
            shown = re.sub(r" --force| --set test_games=\d+", "", line.replace(ODD_SNAKE, "(13x7, 4-11-5-4)"))
            spent, megabytes = command(*shlex.split(line))
            report(f"evo {shown}", spent, "s")
            if ".gif" in line:
                report("  its peak memory", megabytes, "MB", most=400)
    time_snake_agents()
    time_crawl_agents()
    time_checkpoints()
