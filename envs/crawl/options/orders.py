"""Turns the option that a strategy chose into this turn's intended order."""

from envs.crawl.engine.rules import (
    DIRECTION,
    FACTORY,
    IDLE,
    JUMP,
    MOVE,
    NORTH,
    REMOVE_WALL,
    TRANSFORM,
    VERB,
    WORKER,
    Robot,
    has,
    spawned_kind,
)
from envs.crawl.options.routes import arrival, route_to, spread
from envs.crawl.perception.enemy import nearest_threat
from envs.crawl.perception.hazards import (
    can_jump,
    can_move,
    destination,
    is_open,
    life_of,
    on_board,
    spendable,
    turns_to_wait,
)
from envs.crawl.players.mind import (
    EVADE,
    LONG_AGO,
    NODE,
    OPTIONS,
    PLOUGH,
    RESOLVE_TURNS,
    WAIT,
    Mind,
    Unit,
    factory_of,
    menu_of,
    offers,
    plain,
)
from genomes.jit import helper, inline, kernel

THREAT_TICKS = 5
LONGEST_LEAD = 2  # rows that a worker goes ahead of the factory, which must reach it to refuel it


@inline
def _is_timely(mind: Mind, robot: Robot, order: int) -> bool:
    if spawned_kind(order) > 0:
        return turns_to_wait(robot.build_cooldown) == 0
    return can_jump(mind, robot) if order & VERB == JUMP else order & VERB != MOVE or can_move(mind, robot)


@inline
def _refuge_score(mind: Mind, column: int, row: int) -> float:
    """Far from the threat in its own moves, clear of the scroll, and with ways out."""
    exits = 0
    for direction in range(4):
        exits += is_open(mind, column, row, direction)
    ticks = min(arrival(mind.scratch, 1 << column, row, 0)[0], THREAT_TICKS + 1)
    return 4.0 * ticks + 2.0 * min(life_of(mind, row), 12) + 0.7 * exits + 0.5 * row


@helper
def _evade(mind: Mind, robot: Robot) -> int:
    spread(mind, mind.scratch, mind.now.robots[nearest_threat(mind, robot)[0]], THREAT_TICKS)
    best, best_score = IDLE, _refuge_score(mind, robot.column, robot.row)
    for order in range(MOVE, JUMP + 4 if robot.kind == FACTORY and can_jump(mind, robot) else JUMP):
        column, row = destination(robot, order)
        is_jump = order >= JUMP
        if on_board(mind, column, row) and (is_jump or is_open(mind, robot.column, robot.row, order & DIRECTION)):
            score = _refuge_score(mind, column, row) - 5.0 * is_jump - 3.0 * has(mind.rows[row].friends, column)
            if score > best_score:
                best, best_score = order, score
    return best


@inline
def _plough(mind: Mind, worker: Robot) -> int:
    """Opens the wall to the north, or else steps through it."""
    lead = worker.row - factory_of(mind).row
    if worker.row == mind.now.north or lead > LONGEST_LEAD:
        return IDLE
    if is_open(mind, worker.column, worker.row, NORTH):
        return MOVE + NORTH if lead < LONGEST_LEAD else IDLE
    return REMOVE_WALL + NORTH if spendable(mind, worker) >= mind.rules.wall_remove_cost else IDLE


@kernel
def adopt(mind: Mind, index: int, option: int) -> None:
    """Takes up an option. One that is not on the menu means waiting."""
    unit, menu = mind.units[index], menu_of(mind, index)
    unit.option = plain(menu, option) if 0 <= option < len(OPTIONS) and offers(menu, option) else WAIT
    unit.route, unit.rethink_step = 0, mind.now.step + RESOLVE_TURNS
    if unit.option == EVADE:
        unit.route = _evade(mind, unit.robot) if can_move(mind, unit.robot) else IDLE
        unit.rethink_step = mind.now.step + 1
    elif unit.option != WAIT and unit.option != PLOUGH:
        goal = menu.goals[unit.option]
        unit.target_column, unit.target_row = goal.column, goal.row
        if not goal.ticks:
            unit.intent, unit.rethink_step = goal.order, mind.now.step + 2
        elif index or can_move(mind, unit.robot):
            unit.route = route_to(menu.flood, goal.column, goal.row, goal.ticks, goal.jumps)


@inline
def _write_ledger(mind: Mind, factory: Unit) -> None:
    mind.planned_build = max(0, spawned_kind(factory.intent))
    mind.claimed_column, mind.claimed_row = destination(factory.robot, factory.intent)
    mind.planned_job = PLOUGH if mind.planned_build == WORKER else NODE if factory.option == NODE else WAIT
    if mind.planned_build:
        mind.menus[0].step = LONG_AGO  # the new robot changes what the factory can do


@kernel
def intend(mind: Mind, index: int) -> None:
    unit = mind.units[index]
    if unit.option == PLOUGH:
        unit.intent = _plough(mind, unit.robot)
    elif unit.route:
        unit.intent = unit.route & 15
    elif index and unit.option == NODE and has(mind.rows[unit.robot.row].nodes, unit.robot.column):
        unit.intent = TRANSFORM
    if spendable(mind, unit.robot) <= 0 or not _is_timely(mind, unit.robot, unit.intent):
        unit.intent = IDLE
    if index == 0:
        _write_ledger(mind, unit)
