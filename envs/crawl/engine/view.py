"""What one player's observation shows, and nothing more. It is all that a player gets to see."""

from collections.abc import Mapping
from typing import Any

from envs.crawl.engine.rules import MAX_ROBOTS, MAX_ROWS, Mine, Robot, Rules
from genomes.errors import InputError
from genomes.jit import Record, array, integers, kernel

ROBOT_FIELDS = ("kind", "column", "row", "energy", "owner", "move_cooldown", "jump_cooldown", "build_cooldown")


class ViewRow(Record):
    discovered: int
    walls: list[int] = array(int, 4)
    crystals: int
    nodes: int


class View(Record):
    player: int
    step: int
    south: int
    north: int
    robot_count: int
    mine_count: int
    robots: list[Robot] = array(Robot, MAX_ROBOTS)  # in order of creation
    mines: list[Mine] = array(Mine, MAX_ROBOTS)
    rows: list[ViewRow] = array(ViewRow, MAX_ROWS)


@kernel
def _read_walls(view: View, width: int, walls: list[int]) -> None:
    for number in range(view.south, view.north + 1):
        row = view.rows[number]
        row.discovered = row.crystals = row.nodes = row.walls[0] = row.walls[1] = row.walls[2] = row.walls[3] = 0
        for column in range(width):
            sides = walls[(number - view.south) * width + column]
            if sides >= 0:
                row.discovered |= 1 << column
                for side in range(4):
                    row.walls[side] |= (sides >> side & 1) << column


def read_observation(view: View, rules: Rules, observation: Mapping[str, Any]) -> None:
    """Fills the view from an official observation. Compiled code checks no bounds, so all is checked here."""
    player, step, south = (int(observation[name]) for name in ("player", "step", "southBound"))
    width, north = int(rules.width), south + int(rules.height) - 1
    if player not in (0, 1) or not 0 <= step < rules.episode_steps or not 0 <= south <= rules.scrolls:
        raise InputError(f"Player {player}, step {step} and southBound {south} do not fit the configuration.")
    if len(observation["walls"]) != width * rules.height or len(observation["robots"]) > MAX_ROBOTS:
        raise InputError("The observation does not fit the configuration's width and height.")

    def cell(column: Any, row: Any) -> tuple[int, int]:
        if not (0 <= int(column) < width and south <= int(row) <= north):
            raise InputError(f"The observation has something off the board, at {column},{row}.")
        return int(column), int(row)

    view.player, view.step, view.south, view.north = player, step, south, north
    _read_walls(view, width, integers(observation["walls"]))
    for column, row in (cell(*key.split(",")) for key in observation["crystals"]):
        view.rows[row].crystals |= 1 << column
    for column, row in (cell(*key.split(",")) for key in observation["miningNodes"]):
        view.rows[row].nodes |= 1 << column
    mines = {cell(*key.split(",")): fields for key, fields in observation["mines"].items()}
    for index, ((column, row), fields) in enumerate(mines.items()):
        mine = view.mines[index]
        mine.column, mine.row, mine.energy, mine.owner = column, row, fields[0], fields[2]
    robots = sorted(observation["robots"].items(), key=lambda each: int(each[0].split("-")[1]))
    for index, (uid, fields) in enumerate(robots):
        robot = view.robots[index]
        cell(fields[1], fields[2])
        if fields[0] not in range(4) or fields[4] not in range(2) or min(fields) < 0:
            raise InputError(f"The observation's robot {uid} is impossible: {fields}.")
        robot.born, robot.serial = map(int, uid.split("-"))
        for name, value in zip(ROBOT_FIELDS, fields, strict=True):
            setattr(robot, name, value)
    view.robot_count, view.mine_count = len(robots), len(mines)


def uid_of(robot: Robot) -> str:
    return f"{robot.born}-{robot.serial}"
