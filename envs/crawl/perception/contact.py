"""An exact look at a collision: whether an order leads to one before the robot can move again, and who would win."""

from envs.crawl.engine.rules import FACTORY, MINER, TRANSFER, VERB, Robot, has, spawned_kind
from envs.crawl.perception.hazards import (
    can_move,
    destination,
    distance,
    is_open,
    is_travel,
    neighbour,
    spendable,
    turns_to_wait,
)
from envs.crawl.players.mind import NODE, Mind, factory_of
from genomes.jit import helper, inline

SAFE = 0
AMBUSH = 1  # the enemy gets the robot only by guessing its move, or by waiting to see it
MEETING = 2  # both may step onto a cell between them
HIT = 3  # the enemy gets it by moving as soon as it can
RAM = 4  # it moves onto the enemy


@inline
def is_in_reach(mind: Mind, enemy: Robot, column: int, row: int, turns: int) -> bool:
    """Whether one step or jump, made within so many turns, takes the enemy to a cell."""
    if distance(enemy, column, row) == 2 and (enemy.column == column or enemy.row == row):
        return enemy.kind == FACTORY and turns_to_wait(enemy.jump_cooldown) <= turns
    for direction in range(4):
        if neighbour(enemy.column, enemy.row, direction) == (column, row):
            return is_open(mind, enemy.column, enemy.row, direction)
    return False


@helper
def contact_after(mind: Mind, robot: Robot, order: int, enemy: Robot) -> int:
    column, row = destination(robot, order) if is_travel(order) else (robot.column, robot.row)
    if distance(enemy, column, row) == 0:
        return RAM
    stuck = mind.rules.period[robot.kind] if is_travel(order) else max(1, turns_to_wait(robot.move_cooldown))
    wait = turns_to_wait(enemy.move_cooldown)
    if wait >= stuck or spendable(mind, enemy) <= 0 or not is_in_reach(mind, enemy, column, row, stuck - 1):
        return SAFE
    if not is_travel(order) or wait > 0:
        return HIT
    return AMBUSH if is_in_reach(mind, enemy, robot.column, robot.row, 0) else MEETING


@helper
def is_blocked(mind: Mind, robot: Robot, order: int) -> bool:
    """Whether a move leads to a friend that cannot make way this turn."""
    column, row = destination(robot, order)
    for index in range(mind.count if is_travel(order) else 0):
        friend = mind.units[index].robot
        if distance(friend, column, row) == 0 and spendable(mind, friend) > 0:
            return not can_move(mind, friend)
    return False


@helper
def last_moment_gain(mind: Mind, factory: Robot, turns: int) -> int:
    """What either factory can add to its bank in one turn, so many from now: a miner, or else a transfer."""
    rules, energy, gain = mind.rules, spendable(mind, factory), 0
    if turns_to_wait(factory.build_cooldown) <= turns and energy >= rules.cost[MINER]:
        return rules.cost[MINER]
    for index in range(mind.now.robot_count):
        friend = mind.now.robots[index]
        if friend.owner == factory.owner and distance(factory, friend.column, friend.row) == 1:
            gain = max(gain, min(energy, rules.capacity[friend.kind] - friend.energy))
    return gain


@helper
def lead_after(mind: Mind, order: int) -> int:
    """One's own bank less the enemy's, as far as it has been seen, once the factory has carried out an order."""
    rules, factory, lead = mind.rules, factory_of(mind), mind.bank - mind.enemy.bank
    for index in range(1, mind.count):
        robot = mind.units[index].robot
        is_transforming = mind.units[index].option == NODE and has(mind.rows[robot.row].nodes, robot.column)
        lead -= robot.energy * is_transforming
    if spawned_kind(order) > 0:
        return lead + rules.cost[spawned_kind(order)]
    is_gift = order & VERB == TRANSFER
    column, row = neighbour(factory.column, factory.row, order - TRANSFER) if is_gift else destination(factory, order)
    for index in range(mind.now.robot_count):
        other = mind.now.robots[index]
        if other.kind != FACTORY and distance(other, column, row) == 0:
            if is_gift:
                lead += rules.capacity[other.kind] - other.energy
            elif other.owner != factory.owner:
                lead += other.energy
    return lead
