"""A turn of Maze Crawler, phase by phase, in the official order."""

from collections.abc import Callable

from envs.crawl.engine.actions import add_robot, spawn, transfer, transform, travel, work_on_wall
from envs.crawl.engine.maze import crystal_energy
from envs.crawl.engine.rules import (
    BUILD_WALL,
    EAST,
    FACTORY,
    IDLE,
    JUMP,
    MAX_SIZE,
    MINER,
    MOVE,
    NORTH,
    REMOVE_WALL,
    SCOUT,
    SOUTH,
    SPAWN,
    TRANSFER,
    TRANSFORM,
    VERB,
    WEST,
    Robot,
    copy_mine,
    copy_robot,
    crushes,
    has,
)
from envs.crawl.engine.world import (
    ALIVE,
    BOTH_LOST,
    COLLISION,
    CRUSHED,
    CRUSHED_BY_FRIEND,
    FELL,
    LAST_TURN,
    ONE_FELL,
    ONE_SCROLLED,
    SCROLLED,
    UNFINISHED,
    World,
)
from genomes.jit import helper, inline, kernel

START_ROW = 2
SPAWN_SCOUT, SPAWN_MINER = SPAWN + 4 * SCOUT, SPAWN + 4 * MINER


@helper
def _add_row(world: World) -> None:
    world.north += 1
    row, drawn = world.rows[world.north], world.maze.rows[world.north]
    row.walls[NORTH], row.walls[EAST], row.walls[SOUTH], row.walls[WEST] = (
        drawn.north,
        drawn.east,
        drawn.south,
        drawn.west,
    )
    row.crystals, row.nodes, row.mines = drawn.crystals, drawn.nodes, 0
    if world.north > 0:
        world.rows[world.north - 1].walls[NORTH] = drawn.south


@kernel
def begin(world: World) -> None:
    """Starts a game on the maze that the world holds."""
    rules = world.rules
    world.step = world.south = world.serials = world.robot_count = world.mine_count = 0
    world.north, world.ending = -1, UNFINISHED
    for _ in range(rules.height):
        _add_row(world)
    for player in range(2):
        column = rules.width - 1 - rules.width // 4 if player else rules.width // 4
        add_robot(world, FACTORY, player, column, START_ROW, rules.factory_energy)
        world.rewards[player], world.factory_fate[player], world.spilled[player] = 0.0, ALIVE, 0
        for row in range(rules.scrolls + rules.height + MAX_SIZE):
            world.rows[row].discovered[player] = 0


@inline
def _pay_upkeep(world: World) -> int:
    """Returns the verbs in use this turn, a bit for each."""
    verbs = 0
    for index in range(world.robot_count):
        robot = world.robots[index]
        robot.move_cooldown = max(0, robot.move_cooldown - 1)
        robot.jump_cooldown = max(0, robot.jump_cooldown - 1)
        robot.build_cooldown = max(0, robot.build_cooldown - 1)
        robot.energy = max(0, robot.energy - world.rules.upkeep)
        if robot.energy == 0:
            robot.order = IDLE
        verbs |= 1 << (robot.order & VERB)
    return verbs


@inline
def _carry_out(world: World, verbs: int, first: int, last: int, action: Callable[[World, Robot], bool]) -> None:
    """Applies one action to every robot whose verb is from `first` to `last`."""
    wanted = (1 << (last + 1)) - (1 << first)  # a bit for each of those verbs
    if verbs & wanted:
        for index in range(world.robot_count):
            robot = world.robots[index]
            if first <= (robot.order & VERB) <= last and not action(world, robot):
                robot.order = IDLE


@inline
def _is_on_board(robot: Robot) -> bool:
    """Robots that are being crushed still crush others this turn."""
    return robot.fate == ALIVE or robot.fate == CRUSHED or robot.fate == CRUSHED_BY_FRIEND


@inline
def _strike(robot: Robot, victim: Robot) -> None:
    if crushes(robot.kind, victim.kind) and victim.fate != CRUSHED:
        victim.fate = CRUSHED_BY_FRIEND if robot.owner == victim.owner else CRUSHED


@inline
def _fight(world: World) -> None:
    for index in range(1, world.robot_count):
        robot = world.robots[index]
        for earlier in range(index):
            other = world.robots[earlier]
            if (
                (robot.column == other.column) & (robot.row == other.row)
                and _is_on_board(robot)
                and _is_on_board(other)
            ):
                _strike(robot, other)
                _strike(other, robot)


@inline
def _collect(world: World) -> None:
    """A robot that was built with more than it can hold loses the excess here, as in the official engine."""
    rules = world.rules
    for index in range(world.robot_count):
        robot = world.robots[index]
        row, capacity = world.rows[robot.row], rules.capacity[robot.kind]
        if robot.fate != ALIVE or not has(row.crystals | row.mines, robot.column):
            continue
        if has(row.crystals, robot.column):
            energy = robot.energy + crystal_energy(world.maze, rules, robot.column, robot.row)
            robot.energy = min(energy, capacity)
            world.spilled[robot.owner] += energy - robot.energy
            row.crystals ^= 1 << robot.column
        for number in range(world.mine_count):
            mine = world.mines[number]
            if mine.column == robot.column and mine.row == robot.row and mine.owner == robot.owner:
                amount = min(mine.energy, capacity - robot.energy)
                robot.energy += amount
                mine.energy -= amount
    for number in range(world.mine_count):
        world.mines[number].energy = min(world.mines[number].energy + rules.mine_rate, rules.mine_capacity)


@helper
def _scroll(world: World) -> None:
    world.south += 1
    _add_row(world)
    for index in range(world.robot_count):
        if world.robots[index].row < world.south and world.robots[index].fate == ALIVE:
            world.robots[index].fate = SCROLLED
    for number in range(world.mine_count - 1, -1, -1):
        if world.mines[number].row < world.south:
            world.mine_count -= 1
            copy_mine(world.mines[world.mine_count], world.mines[number])
            world.mines[number].seen_by = world.mines[world.mine_count].seen_by


@inline
def _take_stock(world: World) -> None:
    world.energy[0] = world.energy[1] = world.units[0] = world.units[1] = 0
    for index in range(world.robot_count):
        robot = world.robots[index]
        if robot.fate == ALIVE:
            world.energy[robot.owner] += robot.energy
            world.units[robot.owner] += 1
        elif robot.kind == FACTORY:
            world.factory_fate[robot.owner] = robot.fate
        if robot.fate == CRUSHED or robot.fate == CRUSHED_BY_FRIEND:
            world.rows[robot.row].crystals &= ~(1 << robot.column)  # lost with the last robot on its cell


@inline
def _judge(world: World) -> None:
    first, second = world.factory_fate[0], world.factory_fate[1]
    world.rewards[0], world.rewards[1] = world.energy[0], world.energy[1]
    if (first == ALIVE) != (second == ALIVE):
        loser = int(first == ALIVE)
        world.ending = ONE_FELL if world.factory_fate[loser] == FELL else ONE_SCROLLED
        world.rewards[loser] = world.step - world.rules.episode_steps - 1
    elif first != ALIVE or world.step + 2 >= world.rules.episode_steps:
        world.ending = LAST_TURN if first == ALIVE else COLLISION if first == CRUSHED else BOTH_LOST
        lead = world.energy[0] - world.energy[1]
        lead = lead if lead else world.units[0] - world.units[1]
        world.rewards[0] = 0.5 if lead == 0 else 1.0 if lead > 0 else -1.0
        world.rewards[1] = 0.5 if lead == 0 else -world.rewards[0]


@kernel
def resolve(world: World) -> None:
    """Plays the robots' orders. The dead stay listed, with their fates, until `bury`."""
    verbs = _pay_upkeep(world)
    _carry_out(world, verbs, TRANSFORM, TRANSFORM, transform)
    _carry_out(world, verbs, BUILD_WALL, REMOVE_WALL, work_on_wall)
    _carry_out(world, verbs, SPAWN_SCOUT, SPAWN_MINER, spawn)
    _carry_out(world, verbs, TRANSFER, TRANSFER, transfer)
    _carry_out(world, verbs, MOVE, JUMP, travel)
    _fight(world)
    _collect(world)
    if world.rules.scroll_step[world.south] == world.step:
        _scroll(world)
    _take_stock(world)
    _judge(world)
    world.step += 1


@kernel
def bury(world: World) -> None:
    """Drops the dead, and clears the orders of the living."""
    living = 0
    for index in range(world.robot_count):
        if world.robots[index].fate == ALIVE:
            if living < index:
                copy_robot(world.robots[index], world.robots[living])
            world.robots[living].order, world.robots[living].fate = IDLE, ALIVE
            living += 1
    world.robot_count = living
