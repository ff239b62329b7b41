"""Bounded search on bitboards: a whole row moves in a few instructions. A tick is one move of the robot."""

from envs.crawl.engine.rules import EAST, FACTORY, JUMP, MOVE, NORTH, SOUTH, WEST, Robot, has
from envs.crawl.perception.hazards import turns_to_wait
from envs.crawl.players.mind import Flood, Mind
from genomes.jit import helper, highest_bit, inline, lowest_bit, unsigned

NEVER = 999
EDGE = 2  # empty rows below the first, so that a jump needs no test for the bounds
ROUTE_MASK = (1 << 56) - 1


@inline
def _walk(flood: Flood, jumps: int, tick: int, passable: int) -> None:
    before, after, allowed = flood.reach[jumps][tick - 1], flood.reach[jumps][tick], flood.passable[passable]
    for number in range(flood.height):
        below, row, above = unsigned(number + EDGE - 1), unsigned(number + EDGE), unsigned(number + EDGE + 1)
        cells, east = before[row], flood.open_east[row]
        upright = before[below] & flood.open_north[below] | before[above] & flood.open_north[row]
        after[row] = cells | ((cells & east) << 1 | cells >> 1 & east | upright) & allowed[row]


@inline
def _jump(flood: Flood, tick: int, whole_row: int) -> None:
    before, after = flood.reach[0][tick - 1], flood.reach[1][tick]
    for number in range(flood.height):
        cells = before[unsigned(number + EDGE)]
        upright = before[unsigned(number)] | before[unsigned(number + 2 * EDGE)]
        after[unsigned(number + EDGE)] |= (cells << 2 | cells >> 2 | upright) & whole_row


@inline
def _lay_out(mind: Mind, flood: Flood, robot: Robot) -> None:
    flood.column, flood.row, flood.south, flood.height = robot.column, robot.row, mind.now.south, mind.rules.height
    for number in range(flood.height):
        terrain, row = mind.rows[unsigned(flood.south + number)], unsigned(number + EDGE)
        free = mind.rules.whole_row if robot.kind == FACTORY else ~terrain.friends  # friends make way for a factory
        flood.open_north[row], flood.open_east[row] = terrain.open_north, terrain.open_east
        flood.passable[0][row], flood.passable[1][row] = free, free & terrain.charted
        flood.reach[0][0][row], flood.last_tick[row] = 0, flood.ticks
    flood.reach[0][0][robot.row - flood.south + EDGE] = 1 << robot.column


@helper
def spread(mind: Mind, flood: Flood, robot: Robot, ticks: int) -> None:
    """Fills the flood. Fog is crossed at half speed, for its unknown walls; rows drop out as they scroll off.

    Cells reached after a jump are kept apart from those reached on foot, so that a jump can be priced.
    """
    period, wait = mind.rules.period[robot.kind], turns_to_wait(robot.move_cooldown)
    jump_wait = max(0, turns_to_wait(robot.jump_cooldown) - wait)
    flood.ticks, flood.first_jump = ticks, 1 + (jump_wait + period - 1) // period if robot.kind == FACTORY else NEVER
    _lay_out(mind, flood, robot)
    first_turn, doomed = mind.now.step + wait, 0
    parity = first_turn // period  # by the clock, so that a route does not change for being searched again
    for tick in range(1, ticks + 1):
        _walk(flood, 0, tick, (parity + tick) & 1)
        if tick >= flood.first_jump:
            if tick == flood.first_jump:
                for row in range(EDGE, EDGE + flood.height):
                    flood.reach[1][tick - 1][unsigned(row)] = 0
            _walk(flood, 1, tick, (parity + tick) & 1)
            _jump(flood, tick, mind.rules.whole_row)
        while doomed < flood.height and mind.rules.scroll_step[flood.south + doomed] < first_turn + tick * period:
            flood.last_tick[unsigned(doomed + EDGE)] = tick - 1
            doomed += 1
        for row in range(EDGE, EDGE + doomed):
            flood.reach[0][tick][unsigned(row)] = flood.reach[1][tick][unsigned(row)] = 0


@inline
def reached(flood: Flood, jumps: int, tick: int, row: int) -> int:
    """The cells of a row that can be stood on at a tick, with exactly so many jumps."""
    return flood.reach[jumps][tick][unsigned(row - flood.south + EDGE)] if not jumps or tick >= flood.first_jump else 0


@inline
def first_arrival(flood: Flood, jumps: int, cells: int, row: int, before: int) -> int:
    """The first tick, under `before`, at which any of these cells is reached."""
    at = unsigned(row - flood.south + EDGE)
    first, last = flood.first_jump if jumps else 0, min(before - 1, flood.last_tick[at])
    if last < first or not flood.reach[jumps][unsigned(last)][at] & cells:
        return NEVER
    while first < last:  # a cell once reached stays reached
        middle = (first + last) >> 1
        is_reached = flood.reach[jumps][unsigned(middle)][at] & cells != 0
        first, last = (first, middle) if is_reached else (middle + 1, last)
    return first


@helper
def arrival(flood: Flood, cells: int, row: int, jump_price: int) -> tuple[int, int]:
    """(ticks, jumps) to the nearest of these cells. A jump is taken if it saves more ticks than its price."""
    on_foot = first_arrival(flood, 0, cells, row, NEVER)
    jumping = first_arrival(flood, 1, cells, row, on_foot - jump_price)
    return (on_foot, 0) if jumping == NEVER else (jumping, 1)


@inline
def farthest_row(flood: Flood, jumps: int) -> int:
    """The northernmost row reached at the end of the search, or -1 if the scroll takes them all."""
    for row in range(flood.south + flood.height - 1, flood.south - 1, -1):
        if reached(flood, jumps, flood.ticks, row):
            return row
    return -1


@inline
def nearest_column(cells: int, column: int) -> int:
    """Of a bitboard that is not empty."""
    right, left = cells >> column, cells & (1 << column) - 1
    if right and (not left or lowest_bit(right) <= column - highest_bit(left)):
        return column + lowest_bit(right)
    return highest_bit(left)


@helper
def nearest_reached(flood: Flood, column: int, row: int) -> tuple[int, int]:
    """The cell nearest to this one that the search reached; its own start if the scroll takes them all."""
    best_column, best_row, least = flood.column, flood.row, NEVER
    for number in range(flood.south + flood.height - 1, flood.south - 1, -1):
        cells = reached(flood, 0, flood.ticks, number) | reached(flood, 1, flood.ticks, number)
        if cells:
            nearest = nearest_column(cells, column)
            if abs(nearest - column) + abs(number - row) < least:
                best_column, best_row, least = nearest, number, abs(nearest - column) + abs(number - row)
    return best_column, best_row


@inline
def _step_back(flood: Flood, jumps: int, tick: int, column: int, row: int) -> tuple[int, int, int]:
    """The order that first reached a cell at a tick, and the cell that it came from."""
    at, cell = unsigned(row - flood.south + EDGE), 1 << column
    beside = reached(flood, jumps, tick - 1, row)
    if reached(flood, jumps, tick - 1, row - 1) & flood.open_north[unsigned(row - flood.south + EDGE - 1)] & cell:
        return MOVE + NORTH, column, row - 1
    if (beside & flood.open_east[at]) << 1 & cell:
        return MOVE + EAST, column - 1, row
    if beside >> 1 & flood.open_east[at] & cell:
        return MOVE + WEST, column + 1, row
    if reached(flood, jumps, tick - 1, row + 1) & flood.open_north[at] & cell:
        return MOVE + SOUTH, column, row + 1
    if reached(flood, 0, tick - 1, row - 2) & cell:
        return JUMP + NORTH, column, row - 2
    if reached(flood, 0, tick - 1, row) << 2 & cell:
        return JUMP + EAST, column - 2, row
    if reached(flood, 0, tick - 1, row) >> 2 & cell:
        return JUMP + WEST, column + 2, row
    return JUMP + SOUTH, column, row + 2


@helper
def route_to(flood: Flood, column: int, row: int, ticks: int, jumps: int) -> int:
    """The orders that lead to a reached cell, four bits each, the first one lowest."""
    route = 0
    for tick in range(ticks, 0, -1):
        if not has(reached(flood, jumps, tick - 1, row), column):
            order, column, row = _step_back(flood, jumps, tick, column, row)
            route = (route & ROUTE_MASK) << 4 | order
            jumps -= order >= JUMP
    return route
