"""Every command and call that users make, small and at ten times the size, on settings that nothing was tuned to."""

import json
import runpy
import shlex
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
    ("inspect {}", ["odd.h5", "long.h5"]),
    ("plot {}", ["odd.h5", "long.h5"]),
    ("import weights.json --mode simple --out imported.h5 --force", [""]),
    ("eval snake:winner --games {}", [1000, 10_000]),
    ("eval snake:star --games 1 --size {}", [16, 50]),
    ("eval snake:tree --games 1 --size {}", [16, 50]),
    ("eval crawl:champion --opponent crawl:hunter --games {}", [1000, 10_000]),
    ("compare snake:star snake:tree snake:winner --plot spread.png --games {}", [1000, 10_000]),
    ("watch snake:tree --out game.gif --size {}", [10, 32]),
    ("watch crawl:farmer --out game.{}", ["png", "json", "gif"]),
    ("watch odd.h5@1 odd.h5 --network --out game.{}", ["png", "gif"]),
    ("draw {}", ["snake:classic", "crawl:champion"]),
    ("eval duel:champion --opponent careful --games {}", [1000, 10_000]),
    ("study cartpole --vary algorithm.name=genetic,cma,es,neat --seeds 5 --out study", [""]),
    ("plot study", [""]),
    ("export {} --out main.py", ["snake:winner", "crawl:champion"]),
    ("eval main.py --opponent crawl:hunter --games {}", [4, 40]),
]


def time_calls() -> None:
    for player, size in (("snake:classic", 10), ("snake:winner", 10), ("snake:winner", 32), ("snake:tree", 32)):
        body = [(row, column if row % 2 else size - 1 - column) for row in range(size // 2) for column in range(size)][
            ::-1
        ]
        report(
            f"load_agent({player!r}, size={size})",
            1e3 * seconds(lambda p=player, s=size: evo.load_agent(p, size=s), 3),
            "ms",
        )
        exported = runpy.run_path(str(evo.export(player, "agent.py", size=size)))["act"]
        for name, act in (("loaded", evo.load_agent(player, size=size).act), ("exported", exported)):
            spent = seconds(lambda act=act, body=body, s=size: act(body, (s - 1, 3)), 50)
            report(f"  act, {name}, on a body of {len(body)}", 1e6 * spent, "us")
    exported = runpy.run_path(str(evo.export("crawl:champion", "agent.py")))["agent"]
    for name, agent in (("loaded", evo.load_agent("crawl:champion")), ("exported", exported)):
        game, opponent, spent = Game(5), evo.load_agent("crawl:farmer"), []
        while not game.done:
            seen, answers = game.observation(0), []
            spent.append(seconds(lambda a=agent, o=seen, g=game, r=answers: r.append(a(o, g.configuration))))
            game.step(answers[0], opponent(game.observation(1), game.configuration))
        report(f"crawl:champion, {name}, the median move", 1e6 * float(np.median(spent)), "us")
    for population in (10_000, 100_000):
        run = evo.train("snake-classic", generations=1, population=population, force=True, progress=False)
        report(f"save a checkpoint of {population:,} genomes", 1e3 * seconds(lambda r=run: save(r), 3), "ms")
        report(f"load a checkpoint of {population:,} genomes", 1e3 * seconds(lambda r=run: evo.load_run(r), 3), "ms")


def measure() -> None:
    matrices = {"IntermediateNeurons": np.ones((8, 4)).tolist(), "OutputNeurons": np.ones((4, 8)).tolist()}
    Path("weights.json").write_text(json.dumps(matrices))
    each_preset = [("train {} --generations 2 --set test_games=20 --force", list(presets()))]
    for template, sizes in each_preset + COMMANDS:
        for size in sizes:
            line = template.format(size)
            shown = (
                line.replace(ODD_SNAKE, "(13x7, 4-11-5-4)").replace(" --force", "").replace(" --set test_games=20", "")
            )
            report(f"evo {shown}", command(*shlex.split(line))[0], "s")
    time_calls()
