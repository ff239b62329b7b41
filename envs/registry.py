"""Every game, by name. A new game is one folder with a `Play` class, and one entry here.

This module imports nothing heavy: `evo --help` reads it.
"""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from envs.play import Play


class Option(NamedTuple):
    """A condition under which one game's players are measured, watched and exported."""

    metavar: str
    help: str


class Game(NamedTuple):
    title: str
    play: str  # its Play class, as module:name
    bots: Mapping[str, str] = {}  # each with a line about it
    options: Mapping[str, Option] = {}


SIZE = Option("N|RxC", "The board of Snake or its duel. Default: as trained, or 10.")
GAMES = {
    "snake": Game(
        "Snake",
        "envs.snake.play:SnakePlay",
        bots={
            "dummy": "heads straight for the food",
            "star": "A* along one-way streets",
            "tree": "cell-tree planner; never loses",
        },
        options={
            "mode": Option("simple|classic", "Snake. Default: as trained, or classic."),
            "size": SIZE,
        },
    ),
    "duel": Game(
        "Snake's duel",
        "envs.snake.duel.play:DuelPlay",
        bots={"dummy": "heads straight for the food", "careful": "takes safe food, and otherwise room"},
        options={"size": SIZE},
    ),
    "crawl": Game(
        "Maze Crawler",
        "envs.crawl.play:CrawlPlay",
        bots={
            "baseline": "survives first, then gathers crystals",
            "farmer": "parks on mines, and wins the last turn's tiebreak",
            "hunter": "finds the other factory, and rams it",
            "rammer": "rams at once, with no mining, and drops its miner at the last moment",
        },
    ),
    "gym": Game("Gymnasium", "envs.gym.play:GymPlay"),
    "own": Game("a task of your own", "envs.own.play:OwnPlay"),
}

OWN = "own"  # the game of every task that is named module:name
AGENT_FILES = "crawl"  # the game whose players may be anyone's .py file
AGENT_SUFFIXES = (".py", ".tar.gz", ".tgz", ".tar")
AGENT_ARCHIVES = "envs.crawl.kaggle.archive:unpacked"  # finds that file in a .tar.gz
EPISODES = "envs.crawl.kaggle.episode:Episode"  # reads the .json that `evo watch` or `evo inspect` is given
# For a released interface: a function from its networks to today's interface, today's networks, and for each of their
# genes the old one that it copies, or NOWHERE if it is zero.
UPGRADES = [
    ({"sensors": "crawl", "version": version}, f"envs.crawl.networks.upgrade:from_version_{version}")
    for version in (1, 2)
]
NOWHERE = -1
KEYBOARD = "envs.snake.keyboard:play"  # what `evo play` runs
KEYBOARD_OPPONENTS = "duel"  # the game whose players it can meet
JSON_WEIGHTS = "envs.snake.article"  # reads what `evo import` is given as JSON
OUR_ENVIRONMENTS = {"evoplay/Snake-v0": "envs.snake.environment:evoplay/Snake-v0"}  # as Gymnasium imports them
TWINS = {  # Gymnasium's environments that train as an evo.Game
    "CartPole-v1": "envs.control.cart_pole:CartPole",
    "Acrobot-v1": "envs.control.acrobot:Acrobot",
    "Pendulum-v1": "envs.control.pendulum:Pendulum",
    "MountainCar-v0": "envs.control.mountain_car:MountainCar",
    "MountainCarContinuous-v0": "envs.control.mountain_car:MountainCarContinuous",
}


def play_of(game: str) -> "type[Play]":
    return resolve_name(GAMES[game].play)
