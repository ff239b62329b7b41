"""The rules as a player needs them: readiness, upkeep, edges, and the scroll."""

from envs.crawl.engine.rules import (
    DIRECTION,
    EAST,
    FACTORY,
    JUMP,
    MOVE,
    NORTH,
    SOUTH,
    VERB,
    Robot,
    Rules,
    column_step,
    has,
    row_step,
    spawned_kind,
)
from envs.crawl.players.mind import Mind, factory_of
from genomes.jit import inline

LONG_LIFE = 200  # turns; a cell that outlasts the game counts as lasting this long
RESERVE_TURNS = 30
DANGER_GAP, DANGER_RAMP = 3, 5  # rows


@inline
def turns_to_wait(cooldown: int) -> int:
    """Cooldowns tick before orders are checked, so 1 is ready."""
    return max(0, cooldown - 1)


@inline
def spendable(mind: Mind, robot: Robot) -> int:
    """Upkeep comes before the action, and a robot left with nothing cannot act."""
    return robot.energy - mind.rules.upkeep


@inline
def can_move(mind: Mind, robot: Robot) -> bool:
    return turns_to_wait(robot.move_cooldown) == 0 and spendable(mind, robot) > 0


@inline
def can_jump(mind: Mind, robot: Robot) -> bool:
    return can_move(mind, robot) and turns_to_wait(robot.jump_cooldown) == 0


@inline
def turns_left(mind: Mind) -> int:
    return mind.rules.episode_steps - 1 - mind.now.step


@inline
def needed_pace(mind: Mind) -> float:
    """The share of its remaining moves that must take the factory a row north, for it to last the game."""
    return (mind.rules.scrolls - factory_of(mind).row) * mind.rules.period[FACTORY] / max(1, turns_left(mind))


@inline
def can_afford(mind: Mind, amount: int) -> bool:
    """Whether the factory can part with this much, and still pay its upkeep for a while."""
    return spendable(mind, factory_of(mind)) - amount > mind.rules.upkeep * min(turns_left(mind), RESERVE_TURNS)


@inline
def can_top_up(mind: Mind, robot: Robot) -> bool:
    """A transfer cannot be measured out: it sends all that the robot has room for."""
    return can_afford(mind, mind.rules.capacity[robot.kind] - robot.energy)


@inline
def life_of(mind: Mind, row: int) -> int:
    """How many more turns a robot can stay on a row and still leave it."""
    return min(mind.rules.scroll_step[row] - mind.now.step, LONG_LIFE)


@inline
def danger_gap(rules: Rules, step: int) -> int:
    """The margin, in rows, under which a robot is in danger. It widens as the scroll speeds up."""
    return DANGER_GAP + DANGER_RAMP * min(step, rules.ramp_steps) // rules.ramp_steps


@inline
def in_danger(mind: Mind, robot: Robot) -> bool:
    return robot.row - mind.now.south <= danger_gap(mind.rules, mind.now.step) and robot.row < mind.rules.scrolls


@inline
def has_headroom(mind: Mind) -> bool:
    return factory_of(mind).row < mind.now.north - 2


@inline
def on_board(mind: Mind, column: int, row: int) -> bool:
    return 0 <= column < mind.rules.width and mind.now.south <= row <= mind.now.north


@inline
def neighbour(column: int, row: int, direction: int) -> tuple[int, int]:
    return column + column_step(direction), row + row_step(direction)


@inline
def is_open(mind: Mind, column: int, row: int, direction: int) -> bool:
    """Whether an edge leads to a cell on the board, with no wall known on either side of it."""
    next_column, next_row = neighbour(column, row, direction)
    if not on_board(mind, next_column, next_row):
        return False
    if direction in (NORTH, SOUTH):
        return has(mind.rows[min(row, next_row)].open_north, column)
    return has(mind.rows[row].open_east, column if direction == EAST else next_column)


@inline
def distance(robot: Robot, column: int, row: int) -> int:
    return abs(robot.column - column) + abs(robot.row - row)


@inline
def is_travel(order: int) -> bool:
    return order & VERB == MOVE or order & VERB == JUMP


@inline
def destination(robot: Robot, order: int) -> tuple[int, int]:
    """The cell that an order moves to or builds on; the robot's own for any other order."""
    cells = 2 if order & VERB == JUMP else int(order & VERB == MOVE or spawned_kind(order) > 0)
    return robot.column + cells * column_step(order & DIRECTION), robot.row + cells * row_step(order & DIRECTION)


@inline
def is_on_own_mine(mind: Mind, robot: Robot) -> bool:
    for index in range(mind.now.mine_count):
        mine = mind.now.mines[index]
        if mine.owner == robot.owner and distance(robot, mine.column, mine.row) == 0:
            return True
    return False
