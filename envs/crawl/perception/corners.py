"""Where a factory runs out of moves, and must let a collision come or gamble on swapping cells."""

from envs.crawl.engine.rules import Robot, has
from envs.crawl.perception.hazards import distance, is_open, neighbour, turns_to_wait
from envs.crawl.players.mind import ROOM, Mind
from genomes.jit import helper


@helper
def is_cornered(mind: Mind, quarry: Robot, hunter: Robot) -> bool:
    """Whether a factory has no move but onto its hunter."""
    for direction in range(4):
        column, row = neighbour(quarry.column, quarry.row, direction)
        if is_open(mind, quarry.column, quarry.row, direction) and distance(hunter, column, row) > 0:
            return False
    return turns_to_wait(quarry.jump_cooldown) > 0


@helper
def ways_out(mind: Mind, factory: Robot, hunter: Robot) -> int:
    """The cells beside one's own factory that are open, free of friends, and not beside the hunter too."""
    ways = 0
    for direction in range(4):
        column, row = neighbour(factory.column, factory.row, direction)
        if is_open(mind, factory.column, factory.row, direction):
            ways += not has(mind.rows[row].friends, column) and distance(hunter, column, row) > 1
    return ways


@helper
def room_beyond(mind: Mind, factory: Robot, hunter: Robot, column: int, row: int) -> int:
    """How many moves a factory could go on from a cell, up to `ROOM`, without turning back or meeting the hunter."""
    seen, first, last = mind.nearby, max(mind.now.south, row - ROOM), min(mind.now.north, row + ROOM)
    for place in range(len(seen)):
        seen[place] = int(first + place == row) << column
    for moves in range(ROOM):
        from_below = gained = 0
        for number in range(first, last + 1):
            terrain, cells, above = mind.rows[number], seen[number - first], seen[number - first + 1]
            sideways = ((cells & terrain.open_east) << 1) | ((cells >> 1) & terrain.open_east)
            taken = (int(number == hunter.row) << hunter.column) | (int(number == factory.row) << factory.column)
            new = (sideways | from_below | (above & terrain.open_north)) & ~taken & ~cells
            seen[number - first] |= new
            gained |= new
            from_below = cells & terrain.open_north
        if not gained:
            return moves
    return ROOM
