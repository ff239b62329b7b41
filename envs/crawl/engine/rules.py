"""The vocabulary of Maze Crawler, and the facts that both the engine and the players rely on.

Rows count northwards from the start of the game. A set of cells in one row is a bitboard: bit `c` is column `c`.
"""

from genomes.jit import Record, array, inline

KINDS = ("factory", "scout", "worker", "miner")
FACTORY, SCOUT, WORKER, MINER = range(4)
COMPASS = ("NORTH", "EAST", "SOUTH", "WEST")
NORTH, EAST, SOUTH, WEST = range(4)

# An order is a verb plus a direction.
IDLE, MOVE, JUMP, BUILD_WALL, REMOVE_WALL, TRANSFER, TRANSFORM, SPAWN = range(0, 32, 4)
VERB, DIRECTION = 0b111100, 0b11
ORDER_NAMES = {IDLE: "IDLE", TRANSFORM: "TRANSFORM"} | {
    verb + direction: prefix + COMPASS[direction]
    for verb, prefix in (
        *((MOVE, ""), (JUMP, "JUMP_"), (BUILD_WALL, "BUILD_"), (REMOVE_WALL, "REMOVE_"), (TRANSFER, "TRANSFER_")),
        *((SPAWN + 4 * kind, f"BUILD_{KINDS[kind].upper()}_") for kind in (SCOUT, WORKER, MINER)),
    )
    for direction in range(4)
}

MAX_SIZE = 56  # of width, height and vision
MAX_STEPS = 2001
MAX_ROWS = MAX_STEPS + 3 * MAX_SIZE
MAX_ROBOTS = MAX_SIZE**2 + 2  # after combat a cell holds one robot, and each factory can add one before it


class Rules(Record):
    episode_steps: int
    width: int
    height: int
    whole_row: int  # the bitboard of every column
    factory_energy: int
    upkeep: int
    wall_build_cost: int
    wall_remove_cost: int
    transform_cost: int
    mine_capacity: int
    mine_rate: int
    build_cooldown: int
    jump_cooldown: int
    ramp_steps: int
    crystal_least: int
    crystal_most: int
    crystal_density: float
    node_density: float
    door_chance: float
    scrolls: int  # in a whole game; so this is also the lowest row that lasts to the end
    cost: list[int] = array(int, 4)
    capacity: list[int] = array(int, 4)
    period: list[int] = array(int, 4)
    vision: list[int] = array(int, 4)
    scroll_step: list[int] = array(int, MAX_ROWS)  # the turn at whose end each row is scrolled off


class Robot(Record):
    serial: int  # the official id is "born-serial"
    born: int
    kind: int
    owner: int
    column: int
    row: int
    energy: int
    move_cooldown: int
    jump_cooldown: int
    build_cooldown: int
    order: int
    fate: int


class Mine(Record):
    column: int
    row: int
    energy: int
    owner: int
    seen_by: int  # a bit for each player


@inline
def column_step(direction: int) -> int:
    return int(direction == EAST) - int(direction == WEST)


@inline
def row_step(direction: int) -> int:
    return int(direction == NORTH) - int(direction == SOUTH)


@inline
def has(board: int, column: int) -> bool:
    return board >> column & 1 != 0


@inline
def spawn_order(kind: int, direction: int) -> int:
    return SPAWN + 4 * kind + direction


@inline
def spawned_kind(order: int) -> int:
    """The kind that an order builds; 0 or less for any other order."""
    return (order - SPAWN) >> 2


@inline
def crushes(kind: int, other: int) -> bool:
    """Whether `other` dies on meeting `kind`. Equals destroy each other, and it does not matter whose they are."""
    return kind == FACTORY or (other != FACTORY and kind >= other)


@inline
def is_fixed_wall(rules: Rules, column: int, direction: int) -> bool:
    """The perimeter and the mirror axis."""
    if direction == EAST:
        return column == rules.width - 1 or column == rules.width // 2 - 1
    return direction == WEST and (column == 0 or column == rules.width // 2)


@inline
def sight(rules: Rules, robot: Robot, row: int) -> int:
    """The cells of a row within a robot's vision. The row must be no further off than that."""
    reach = rules.vision[robot.kind] - abs(row - robot.row)
    return (2 << min(robot.column + reach, rules.width - 1)) - (1 << max(robot.column - reach, 0))


@inline
def copy_robot(source: Robot, target: Robot) -> None:
    target.serial, target.born, target.kind, target.owner = source.serial, source.born, source.kind, source.owner
    target.column, target.row, target.energy = source.column, source.row, source.energy
    target.move_cooldown, target.jump_cooldown = source.move_cooldown, source.jump_cooldown
    target.build_cooldown = source.build_cooldown


@inline
def copy_mine(source: Mine, target: Mine) -> None:
    target.column, target.row, target.energy, target.owner = source.column, source.row, source.energy, source.owner
