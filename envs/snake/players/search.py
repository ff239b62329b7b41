"""A* along the streets, shared by the planners."""

from collections.abc import Callable

from envs.snake.rules import CELLS, Snake, offset
from envs.snake.streets import along_column, along_row, manhattan
from genomes.jit import Record, array, helper, inline, unsigned

CELL_BITS = 14
CLOSED = 0  # the toll of a move that may not be made


class Search(Record):
    searches: int  # a cell's entries below count only where `reached` holds the current number
    queued: int
    length: int
    path: list[int] = array(int, CELLS)
    reached: list[int] = array(int, CELLS)
    cost: list[int] = array(int, CELLS)
    moves: list[int] = array(int, CELLS)
    previous: list[int] = array(int, CELLS)
    heap: list[int] = array(int, 2 * CELLS)  # a cell has two ways in, so it is queued at most twice


@inline
def _push(search: Search, item: int) -> None:
    place = search.queued
    search.queued += 1
    while place and search.heap[unsigned((place - 1) >> 1)] > item:
        search.heap[unsigned(place)] = search.heap[unsigned((place - 1) >> 1)]
        place = (place - 1) >> 1
    search.heap[unsigned(place)] = item


@inline
def _pop(search: Search) -> int:
    search.queued -= 1
    top, item, place = search.heap[0], search.heap[unsigned(search.queued)], 0
    while 2 * place + 1 < search.queued:
        child = 2 * place + 1
        child += search.heap[unsigned(child + 1)] < search.heap[unsigned(child)]
        if search.heap[unsigned(child)] >= item:
            break
        search.heap[unsigned(place)] = search.heap[unsigned(child)]
        place = child
    search.heap[unsigned(place)] = item
    return top


@inline
def _priority(search: Search, cell: int, goal: int, least_toll: int) -> int:
    return (search.cost[unsigned(cell)] + least_toll * manhattan(cell, goal)) << CELL_BITS | cell


@helper
def trace(search: Search, goal: int) -> None:
    """Leaves in `search.path` the way to a cell that the last search reached."""
    search.length = search.moves[goal]
    for place in range(search.length - 1, -1, -1):
        search.path[place] = goal
        goal = search.previous[goal]


@inline
def find_path(
    snake: Snake, search: Search, goal: int, toll: Callable[[Snake, int, int, int], int], least_toll: int
) -> bool:
    """Leaves the cheapest path from the head in `search.path`.

    `toll` prices a move from (snake, cell, direction, move number). With a `least_toll` of 0 the search
    also reaches every cell that is cheaper than the goal.
    """
    search.searches += 1
    search.queued = search.length = search.cost[snake.head] = search.moves[snake.head] = 0
    search.reached[snake.head] = search.searches
    _push(search, _priority(search, snake.head, goal, least_toll))
    while search.queued:
        item = _pop(search)
        cell = item & ((1 << CELL_BITS) - 1)
        if cell == goal:
            trace(search, goal)
            return True
        if item != _priority(search, cell, goal, least_toll):
            continue  # a cheaper way here was found since
        move = search.moves[unsigned(cell)] + 1
        for direction in (along_row(cell), along_column(cell)):
            target, price = cell + offset(direction), toll(snake, cell, direction, move)
            cost, at = search.cost[unsigned(cell)] + price, unsigned(target)
            if price != CLOSED and (search.reached[at] != search.searches or cost < search.cost[at]):
                search.reached[at], search.cost[at] = search.searches, cost
                search.moves[at], search.previous[at] = move, cell
                _push(search, _priority(search, target, goal, least_toll))
    return False
