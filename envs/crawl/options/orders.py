"""Turns the option that a strategy chose into this turn's intended order."""

from envs.crawl.engine.rules import (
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
from envs.crawl.options.flight import flee
from envs.crawl.options.routes import route_to
from envs.crawl.perception.hazards import (
    can_jump,
    can_move,
    destination,
    is_open,
    spendable,
    turns_to_wait,
)
from envs.crawl.players.mind import (
    DODGE,
    EVADE,
    LONG_AGO,
    NODE,
    OPTIONS,
    PLOUGH,
    RESOLVE_TURNS,
    WAIT,
    Menu,
    Mind,
    Unit,
    factory_of,
    menu_of,
    offers,
    plain,
)
from genomes.jit import helper, inline, kernel

LONGEST_LEAD = 2  # rows that a worker goes ahead of the factory, which must reach it to refuel it


@inline
def _is_timely(mind: Mind, robot: Robot, order: int) -> bool:
    if spawned_kind(order) > 0:
        return turns_to_wait(robot.build_cooldown) == 0
    return can_jump(mind, robot) if order & VERB == JUMP else order & VERB != MOVE or can_move(mind, robot)


@inline
def _plough(mind: Mind, worker: Robot) -> int:
    """Opens the wall to the north, or else steps through it."""
    lead = worker.row - factory_of(mind).row
    if worker.row == mind.now.north or lead > LONGEST_LEAD:
        return IDLE
    if is_open(mind, worker.column, worker.row, NORTH):
        return MOVE + NORTH if lead < LONGEST_LEAD else IDLE
    return REMOVE_WALL + NORTH if spendable(mind, worker) >= mind.rules.wall_remove_cost else IDLE


@helper
def first_order(mind: Mind, menu: Menu, option: int) -> int:
    """What the factory would do this turn on taking up a plain option."""
    factory, goal = factory_of(mind), menu.goals[option]
    if option in (EVADE, DODGE):
        return flee(mind, factory, option == DODGE)
    if option == WAIT:
        return IDLE
    order = route_to(menu.flood, goal.column, goal.row, goal.ticks, goal.jumps) & 15 if goal.ticks else goal.order
    return order if _is_timely(mind, factory, order) else IDLE


@kernel
def adopt(mind: Mind, index: int, option: int) -> None:
    """Takes up an option. One that is not on the menu means waiting."""
    unit, menu = mind.units[index], menu_of(mind, index)
    unit.option = plain(menu, option) if 0 <= option < len(OPTIONS) and offers(menu, option) else WAIT
    unit.route, unit.rethink_step = 0, mind.now.step + RESOLVE_TURNS
    if unit.option in (EVADE, DODGE):
        unit.route = flee(mind, unit.robot, unit.option == DODGE)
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
