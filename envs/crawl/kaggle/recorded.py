"""The states of an episode in Kaggle's JSON, checked: the engine, which is given them, checks no bounds."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from envs.crawl.engine.rules import FACTORY, IDLE, KINDS, MAX_STEPS
from envs.crawl.engine.view import ROBOT_FIELDS
from envs.crawl.kaggle.game import ORDERS

LARGEST_NUMBER = 1 << 50
Cell = tuple[int, int]  # column, row


class State(NamedTuple):
    """One recorded state, and the orders that led to it."""

    south: int
    walls: np.ndarray  # codes, from the south; 0 where nobody knows
    discovered: np.ndarray  # by the first player
    crystals: dict[Cell, int]
    nodes: set[Cell]
    mines: dict[Cell, list[int]]
    robots: dict[str, list[int]]
    orders: list[dict[str, int]]  # by player
    statuses: list[str]

    def has_factory(self, player: int) -> bool:
        return any(kind == FACTORY and owner == player for kind, _, _, _, owner, *_ in self.robots.values())

    def hidden(self) -> dict[str, Any]:
        """Under the names of a replay."""
        things: dict[str, Any] = {"Crystals": self.crystals, "MiningNodes": dict.fromkeys(self.nodes)}
        things["Mines"] = self.mines
        return {
            "globalWalls": {str(row): codes for row, codes in enumerate(self.walls, self.south)},
            "globalRobots": self.robots,
            **{f"global{name}": {f"{x},{y}": each for (x, y), each in found.items()} for name, found in things.items()},
        }


def read_state(step: list[dict[str, Any]], width: int, height: int) -> State:
    """Raises `ValueError` or one of its like for a step that is malformed."""
    first, second = (each["observation"] for each in step)
    south = int(first["southBound"])
    if not 0 <= south < MAX_STEPS:
        raise ValueError(f"its southBound is {south}")
    columns, rows = range(width), range(south, south + height)

    def everything(name: str) -> Any:
        """With no hidden state in the file, what both players saw stands in for it."""
        return first.get(f"global{name[0].upper()}{name[1:]}", {**first.get(name, {}), **second.get(name, {})})

    def on_board(name: str) -> dict[Cell, Any]:
        cells = {tuple(map(int, key.split(","))): value for key, value in everything(name).items()}
        return {(column, row): value for (column, row), value in cells.items() if column in columns and row in rows}

    known = [np.array(each["walls"], np.int64).reshape(height, width) for each in (first, second)]
    walls = np.maximum(*known).clip(0, None)
    if "globalWalls" in first:
        walls[:] = [first["globalWalls"][str(row)] for row in rows]
    crystals = {cell: _numbers([energy], 1, 1)[0] for cell, energy in on_board("crystals").items()}
    mines = {cell: _numbers(fields, 3, 3) for cell, fields in on_board("mines").items()}
    if any(owner > 1 for _, _, owner in mines.values()):
        raise ValueError("one of its mines has no owner")
    nodes, robots = on_board("miningNodes").keys() - mines, _robots(everything("robots"), columns, rows)
    actions: list[Any] = [each["action"] if isinstance(each.get("action"), dict) else {} for each in step]
    orders = [{uid: ORDERS.get(str(name), IDLE) for uid, name in action.items()} for action in actions]
    statuses = [re.sub(r"\W", "", each["status"]).upper() for each in step]
    return State(south, walls & 15, known[0] >= 0, crystals, nodes, mines, robots, orders, statuses)


def _robots(recorded: Mapping[str, list[Any]], columns: range, rows: range) -> dict[str, list[int]]:
    robots = {uid: _numbers(fields, 5, len(ROBOT_FIELDS)) for uid, fields in recorded.items()}
    for uid, (kind, column, row, _, owner, *_) in robots.items():
        if not (kind < len(KINDS) and owner < 2 and column in columns and row in rows):
            raise ValueError(f"its robot {uid!r:.20} is impossible")
    factories = [owner for kind, _, _, _, owner, *_ in robots.values() if kind == FACTORY]
    if len(set(factories)) < len(factories) or len(robots) > len(columns) * len(rows):
        raise ValueError("it has more robots than there can be")
    return robots


def _numbers(fields: list[Any], least: int, count: int) -> list[int]:
    """`count` of them: older rules had fewer cooldowns."""
    numbers = [int(each) for each in fields[:count]]
    if len(numbers) < least or not all(0 <= each < LARGEST_NUMBER for each in numbers):
        raise ValueError(f"it has {fields!r:.60} where {least} or more whole numbers belong")
    return numbers + [0] * (count - len(numbers))
