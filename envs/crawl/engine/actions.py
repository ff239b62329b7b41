"""What each order does. An order that has no effect is replaced with IDLE."""

from envs.crawl.engine.rules import (
    BUILD_WALL,
    DIRECTION,
    FACTORY,
    IDLE,
    JUMP,
    MINER,
    MOVE,
    VERB,
    WORKER,
    Robot,
    column_step,
    has,
    is_fixed_wall,
    row_step,
    spawned_kind,
)
from envs.crawl.engine.world import ALIVE, FELL, TRANSFORMED, World
from genomes.jit import helper, inline


@inline
def _is_inside(world: World, column: int, row: int) -> bool:
    return 0 <= column < world.rules.width and world.south <= row <= world.north


@inline
def _is_walled(world: World, robot: Robot) -> bool:
    """Only the robot's own side of an edge counts. The two sides can differ where the width is odd."""
    return has(world.rows[robot.row].walls[robot.order & DIRECTION], robot.column)


@inline
def _aim(robot: Robot, cells: int) -> tuple[int, int]:
    direction = robot.order & DIRECTION
    return robot.column + cells * column_step(direction), robot.row + cells * row_step(direction)


@helper
def add_robot(world: World, kind: int, owner: int, column: int, row: int, energy: int) -> Robot:
    robot = world.robots[world.robot_count]
    robot.serial, robot.born, robot.kind, robot.owner = world.serials, world.step, kind, owner
    robot.column, robot.row, robot.energy, robot.order, robot.fate = column, row, energy, IDLE, ALIVE
    robot.move_cooldown = robot.jump_cooldown = robot.build_cooldown = 0
    world.robot_count += 1
    world.serials += 1
    return robot


@helper
def transform(world: World, robot: Robot) -> bool:
    rules, row = world.rules, world.rows[robot.row]
    if robot.kind != MINER or not has(row.nodes, robot.column) or robot.energy < rules.transform_cost:
        return False
    mine = world.mines[world.mine_count]
    mine.column, mine.row, mine.owner, mine.seen_by = robot.column, robot.row, robot.owner, 0
    mine.energy = min(robot.energy - rules.transform_cost, rules.mine_capacity)
    world.mine_count += 1
    row.nodes ^= 1 << robot.column
    row.mines |= 1 << robot.column
    robot.fate = TRANSFORMED
    return True


@inline
def _set_wall(world: World, column: int, row: int, side: int, standing: bool) -> None:
    walls = world.rows[row].walls
    walls[side] = walls[side] & ~(1 << column) | int(standing) << column


@helper
def work_on_wall(world: World, robot: Robot) -> bool:
    """It is paid for even where it changes nothing."""
    builds, side = robot.order & VERB == BUILD_WALL, robot.order & DIRECTION
    cost = world.rules.wall_build_cost if builds else world.rules.wall_remove_cost
    if robot.kind != WORKER or robot.energy < cost:
        return False
    robot.energy -= cost
    if is_fixed_wall(world.rules, robot.column, side):
        return False
    changes = _is_walled(world, robot) != builds
    _set_wall(world, robot.column, robot.row, side, builds)
    column, row = _aim(robot, 1)
    if _is_inside(world, column, row):
        _set_wall(world, column, row, side ^ 2, builds)
    return changes


@helper
def spawn(world: World, factory: Robot) -> bool:
    rules, kind = world.rules, spawned_kind(factory.order)
    column, row = _aim(factory, 1)
    if factory.kind != FACTORY or factory.energy < rules.cost[kind] or factory.build_cooldown > 0:
        return False
    if _is_walled(world, factory) or not _is_inside(world, column, row):
        return False
    factory.energy -= rules.cost[kind]
    factory.build_cooldown = rules.build_cooldown
    add_robot(world, kind, factory.owner, column, row, rules.cost[kind]).move_cooldown = rules.period[kind]
    return True


@helper
def transfer(world: World, giver: Robot) -> bool:
    if _is_walled(world, giver):
        return False
    column, row = _aim(giver, 1)
    for index in range(world.robot_count):
        taker = world.robots[index]
        if taker.column == column and taker.row == row and taker.owner == giver.owner and taker.fate == ALIVE:
            amount = min(giver.energy, max(0, world.rules.capacity[taker.kind] - taker.energy))
            taker.energy += amount
            giver.energy -= amount
            return amount > 0
    return False


@inline
def travel(world: World, robot: Robot) -> bool:
    verb = robot.order & VERB
    if robot.move_cooldown > 0 or (verb == MOVE and _is_walled(world, robot)):
        return False
    if verb == JUMP:
        if robot.kind != FACTORY or robot.jump_cooldown > 0:
            return False
        robot.jump_cooldown = world.rules.jump_cooldown
    column, row = _aim(robot, 2 if verb == JUMP else 1)
    if _is_inside(world, column, row):
        robot.column, robot.row, robot.move_cooldown = column, row, world.rules.period[robot.kind]
    else:
        robot.fate = FELL
    return True
