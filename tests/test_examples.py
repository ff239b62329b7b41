"""Runs the scripts, and the examples in the README and the docs, at a small size."""

import re
import runpy
import shlex
import sys
from functools import partial
from pathlib import Path

import pytest
from support import ROOT, TINY_CRAWL, compiles_crawl

import envs.crawl.stand_in
import evo.analysis.evaluation
import evo.pictures.watching
import evo.training.launch
import evo.training.study
from evo.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SMALL = {"generations": 2, "population": 20, "test_games": 4, "validation": {"games": 4}, "training.games": 2}


@pytest.fixture(autouse=True)
def everything_small(monkeypatch):
    set_up, seeds, resume = evo.training.launch.set_up, evo.analysis.evaluation.game_seeds, evo.training.launch.resume

    def small_set_up(source, overrides):
        tiny = TINY_CRAWL if source == "crawl" else {}
        if "start_from" in overrides:  # whose networks are settled
            tiny = {key: value for key, value in tiny.items() if not key.startswith(("network", "task"))}
        return set_up(source, overrides | SMALL | tiny)

    monkeypatch.setattr(evo, "weaknesses", partial(_few_bots, evo.weaknesses), raising=False)
    monkeypatch.setattr(evo.pictures.watching, "MOST_FRAMES", 10)
    monkeypatch.setattr(envs.crawl.stand_in, "SEEDS", envs.crawl.stand_in.SEEDS[:1])
    monkeypatch.setattr(evo.training.launch, "set_up", small_set_up)
    monkeypatch.setattr(evo.training.study, "set_up", small_set_up)
    monkeypatch.setattr(
        evo.training.launch,
        "resume",
        lambda path, **options: resume(path, **options | {"generations": evo.load_run(path).generation + 1}),
    )
    monkeypatch.setattr(
        evo.analysis.evaluation, "game_seeds", lambda seed, purpose, count: seeds(seed, purpose, min(count, 2))
    )


def _few_bots(weaknesses, player, **options):
    return weaknesses(player, **options | {"bots": 2, "games": 2})


def run_command(words, monkeypatch):
    monkeypatch.setattr(sys, "argv", words)
    with pytest.raises(SystemExit) as ended:
        main()
    assert not ended.value.code, words


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[compiles_crawl] * any("crawl" in code for _, code in blocks))
        for page in PAGES
        if (blocks := BLOCK.findall(page.read_text("utf-8")))
    ],
)
def test_a_pages_examples_work_in_order(page, monkeypatch):
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if file := re.match(r"# (\w+\.py)\n", code):
            Path(file[1]).write_text(code)
            continue
        if language == "python":
            exec(code, {"__name__": "__main__"})
            continue
        for words in (shlex.split(line, comments=True) for line in code.splitlines()):
            if words[0] == "evo" and words[1] != "play":
                run_command(words, monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("commands", "last_words"),
    [
        (["train.py", "plot.py", "load_champion.py"], "fresh games"),
        (["train.py", "ship_champion.py checkpoints/first.h5 small.h5", "load_champion.py small.h5"], "fresh games"),
        (["demo.py", "demo.py"], "demo-2.png"),
        (["own_task.py"], "One more game"),
        (["own_compiled_task.py"], "At rest after"),
        (["own_snake.py"], "snake:dummy"),
        (["car.py"], "car.gif"),
        (["tic_tac_toe.py"], "Against perfect"),
        (["with_pycma.py"], "fresh games"),
        (["with_pyribs.py"], "kinds of snake"),
        (["article_tables.py --games 2 --largest 20"], "13,623"),
    ],
)
def test_the_scripts_run(commands, last_words, monkeypatch, capsys):
    for name, *arguments in map(str.split, commands):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(ROOT / "scripts" / name), run_name="__main__")
    assert last_words in capsys.readouterr().out
