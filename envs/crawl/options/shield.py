"""Makes intentions legal and safe together: robots reserve their next cells in order of urgency."""

from envs.crawl.engine.rules import (
    DIRECTION,
    FACTORY,
    IDLE,
    JUMP,
    MINER,
    MOVE,
    REMOVE_WALL,
    TRANSFORM,
    VERB,
    WORKER,
    crushes,
    has,
    spawned_kind,
)
from envs.crawl.perception.hazards import (
    can_jump,
    can_move,
    destination,
    distance,
    in_danger,
    is_open,
    is_travel,
    life_of,
    on_board,
    spendable,
    turns_to_wait,
)
from envs.crawl.players.mind import CHASE, DODGE, FOLLOW, Mind, Unit
from genomes.jit import helper, inline, kernel

PATIENCE = 3  # turns that a factory waits for a friend that cannot make way
NOBODY = -1


@inline
def _is_deadly(mind: Mind, unit: Unit, kind: int, column: int, row: int) -> bool:
    """Only a factory that chose to chase or to dodge may move onto the other."""
    for index in range(mind.now.robot_count):
        other = mind.now.robots[index]
        if other.owner != unit.robot.owner and distance(other, column, row) == 0 and crushes(other.kind, kind):
            return not (kind == FACTORY and unit.option in (CHASE, DODGE))
    return False


@helper
def is_legal(mind: Mind, unit: Unit, order: int) -> bool:
    """Whether the engine would carry the order out, and the robot not die of it."""
    robot, rules, verb, built = unit.robot, mind.rules, order & VERB, spawned_kind(order)
    energy, (column, row) = spendable(mind, robot), destination(robot, order)
    is_clear = is_open(mind, robot.column, robot.row, order & DIRECTION)
    if energy <= 0 or not on_board(mind, column, row):
        return False
    if is_travel(order):
        is_able = (
            robot.kind == FACTORY and can_jump(mind, robot) if verb == JUMP else is_clear and can_move(mind, robot)
        )
        return is_able and not _is_deadly(mind, unit, robot.kind, column, row)
    if built > 0:
        is_able = robot.kind == FACTORY and turns_to_wait(robot.build_cooldown) == 0 and energy >= rules.cost[built]
        return is_able and is_clear and not _is_deadly(mind, unit, built, column, row)
    if verb == TRANSFORM:
        return robot.kind == MINER and energy >= rules.transform_cost and has(mind.rows[row].nodes, column)
    if verb == REMOVE_WALL:
        return robot.kind == WORKER and energy >= rules.wall_remove_cost and not is_clear
    return is_clear


@helper
def _commit(mind: Mind, unit: Unit, order: int) -> None:
    robot, (column, row) = unit.robot, destination(unit.robot, order)
    unit.order, unit.settled = order, True
    if order != TRANSFORM:  # a miner is gone before anything moves
        mind.rows[row].reserved |= 1 << column
    if spawned_kind(order) > 0:
        mind.rows[robot.row].reserved |= 1 << robot.column
    if order == unit.intent:
        unit.stalled = 0
        if is_travel(order) and unit.route:
            unit.route >>= 4
            unit.rethink_step = unit.rethink_step if unit.route else 0
    else:
        unit.stalled += 1
        unit.route, unit.rethink_step = 0, mind.now.step + 2
        mind.vetoes += order == IDLE


@inline
def _unsettled_at(mind: Mind, column: int, row: int) -> int:
    if has(mind.rows[row].friends, column):
        for index in range(mind.count):
            if not mind.units[index].settled and distance(mind.units[index].robot, column, row) == 0:
                return index
    return NOBODY


@helper
def _leaves(mind: Mind, friend: Unit, order: int, mover: Unit) -> bool:
    """Commits a friend to an order if it clears the way for `mover`. Two robots may swap cells."""
    if not ((is_travel(order) or order == TRANSFORM) and is_legal(mind, friend, order)):
        return False
    column, row = destination(friend.robot, order)
    is_taken = has(mind.rows[row].reserved, column) or _unsettled_at(mind, column, row) != NOBODY
    if order != TRANSFORM and is_taken and distance(mover.robot, column, row) > 0:
        return False
    _commit(mind, friend, order)
    return True


@helper
def _clears_way(mind: Mind, factory: Unit, friend: Unit) -> bool:
    """Makes a friend vacate: aside if it can, else by a swap. The factory's life outranks the friend's."""
    is_urgent = life_of(mind, factory.robot.row) < 2 * mind.rules.period[FACTORY]
    if factory.option == FOLLOW and not is_urgent and spendable(mind, friend.robot) > 0:
        return False  # it is the worker ahead, busy with a wall
    for turn in (1, 3, 2, 0):
        if _leaves(mind, friend, MOVE + (factory.intent + turn & DIRECTION), factory):
            return True
    if is_urgent or factory.stalled >= PATIENCE or spendable(mind, friend.robot) <= 0:
        mind.sacrifices += 1
        friend.intent = IDLE
        _commit(mind, friend, IDLE)
        return True
    return False


@helper
def _has_room(mind: Mind, unit: Unit) -> bool:
    column, row = destination(unit.robot, unit.intent)
    if distance(unit.robot, column, row) == 0:
        return True
    if has(mind.rows[row].reserved, column):
        return False
    blocker = _unsettled_at(mind, column, row)
    if blocker == NOBODY:
        return True
    friend = mind.units[blocker]
    if not is_travel(unit.intent):
        return False
    return _leaves(mind, friend, friend.intent, unit) or (
        unit.robot.kind == FACTORY and _clears_way(mind, unit, friend)
    )


@kernel
def shield(mind: Mind) -> None:
    """Gives every robot its order: the factory first, then those in danger from the scroll, then the rest."""
    for urgency in range(3):
        for index in range(mind.count):
            unit = mind.units[index]
            if not unit.settled and urgency == (0 if index == 0 else 1 if in_danger(mind, unit.robot) else 2):
                is_fine = unit.intent != IDLE and is_legal(mind, unit, unit.intent) and _has_room(mind, unit)
                _commit(mind, unit, unit.intent if is_fine else IDLE)
