"""The whole state of a game, hidden parts included."""

from collections.abc import Mapping
from typing import Any

from envs.crawl.engine.configuration import configure
from envs.crawl.engine.maze import Maze
from envs.crawl.engine.rules import MAX_ROBOTS, MAX_ROWS, Mine, Robot, Rules
from genomes.jit import Record, array, new

ALIVE, TRANSFORMED, CRUSHED, CRUSHED_BY_FRIEND, FELL, SCROLLED = range(6)  # a robot's fate
ENDINGS = ("unfinished", "scrolled off", "fell off", "both lost", "collision", "last turn")
UNFINISHED, ONE_SCROLLED, ONE_FELL, BOTH_LOST, COLLISION, LAST_TURN = range(len(ENDINGS))


class WorldRow(Record):
    walls: list[int] = array(int, 4)  # by side of the cell
    crystals: int
    nodes: int
    mines: int
    discovered: list[int] = array(int, 2)  # by player
    visible: list[int] = array(int, 2)


class World(Record):
    step: int
    south: int
    north: int
    serials: int
    ending: int
    robot_count: int
    mine_count: int
    rewards: list[float] = array(float, 2)
    energy: list[int] = array(int, 2)  # of each player's living robots
    units: list[int] = array(int, 2)
    spilled: list[int] = array(int, 2)  # crystal energy that robots had no room for
    factory_fate: list[int] = array(int, 2)
    rules: Rules
    robots: list[Robot] = array(Robot, MAX_ROBOTS)  # in order of creation
    mines: list[Mine] = array(Mine, MAX_ROBOTS)
    rows: list[WorldRow] = array(WorldRow, MAX_ROWS)
    maze: Maze


def new_world(configuration: Mapping[str, Any]) -> World:
    world = new(World)
    configure(world.rules, configuration)
    return world
