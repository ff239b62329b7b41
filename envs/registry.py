"""Every game, by name. A new game is one folder with a `plugin` module, and one entry here."""

from importlib import import_module
from typing import cast

from envs.plugin import Plugin
from genomes.errors import unknown

GAMES: dict[str, dict[str, str]] = {  # each with its hand-written players
    "snake": {
        "dummy": "heads straight for the food",
        "star": "A* along one-way streets",
        "tree": "cell-tree planner; never loses",
    },
    "crawl": {
        "baseline": "survives first, then gathers crystals",
        "farmer": "parks on mines, and wins the last turn's tiebreak",
        "hunter": "finds the other factory, and rams it",
    },
    "gym": {},
    "own": {},
}


ENVIRONMENTS = {"evoplay/Snake-v0": "envs.snake.environment:evoplay/Snake-v0"}  # ours, as Gymnasium imports them
SUBMISSIONS = "crawl"  # the game whose players may be anyone's .py file


def game_of(task_name: str) -> str:
    """The game behind a `[task]` table's name: a user's own task is named `module:name`."""
    if ":" in task_name:
        return "own"
    if task_name.lower() not in GAMES or task_name.lower() == "own":
        raise unknown("task", task_name, [*(game for game in GAMES if game != "own"), "module:name"])
    return task_name.lower()


def plugin(game: str) -> Plugin:
    return cast(Plugin, import_module(f"envs.{game}.plugin"))
