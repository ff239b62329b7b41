"""Getting away from a stronger enemy."""

import math

from envs.crawl.engine.rules import DIRECTION, FACTORY, IDLE, JUMP, MOVE, Robot, has
from envs.crawl.options.routes import arrival, spread
from envs.crawl.perception.contact import RAM, contact_after, is_blocked
from envs.crawl.perception.enemy import nearest_threat
from envs.crawl.perception.hazards import can_jump, can_move, destination, is_open, life_of, on_board
from envs.crawl.players.mind import Mind
from genomes.jit import helper, inline

THREAT_TICKS = 5
# By the kind of contact. Robots that swap cells pass each other, so a ram is the last way out from a hit.
CONTACT_PRICES = (0.0, 6.0, 30.0, 60.0, 40.0)


@inline
def _refuge_score(mind: Mind, column: int, row: int) -> float:
    """Far from the threat in its own moves, clear of the scroll, and with ways out."""
    exits = 0
    for direction in range(4):
        exits += is_open(mind, column, row, direction)
    ticks = min(arrival(mind.scratch, 1 << column, row, 0)[0], THREAT_TICKS + 1)
    return 4.0 * ticks + 2.0 * min(life_of(mind, row), 12) + 0.7 * exits + 0.5 * row


@inline
def _price(mind: Mind, robot: Robot, order: int, threat: Robot) -> float:
    contact = contact_after(mind, robot, order, threat)
    is_futile = is_blocked(mind, robot, order) or (contact == RAM and not can_move(mind, threat))
    return math.inf if is_futile else CONTACT_PRICES[contact]


@helper
def flee(mind: Mind, robot: Robot, is_dodging: bool) -> int:
    """The order that leads to the best refuge. A dodge also counts both robots' cooldowns."""
    if not can_move(mind, robot):
        return IDLE
    threat = mind.now.robots[nearest_threat(mind, robot)[0]]
    spread(mind, mind.scratch, threat, THREAT_TICKS)
    best, best_score = IDLE, _refuge_score(mind, robot.column, robot.row)
    if is_dodging:
        best_score -= _price(mind, robot, IDLE, threat)
    for order in range(MOVE, JUMP + 4 if robot.kind == FACTORY and can_jump(mind, robot) else JUMP):
        column, row = destination(robot, order)
        is_jump = order >= JUMP
        if on_board(mind, column, row) and (is_jump or is_open(mind, robot.column, robot.row, order & DIRECTION)):
            score = _refuge_score(mind, column, row) - 5.0 * is_jump - 3.0 * has(mind.rows[row].friends, column)
            if is_dodging:
                score -= _price(mind, robot, order, threat)
            if score > best_score:
                best, best_score = order, score
    return best
