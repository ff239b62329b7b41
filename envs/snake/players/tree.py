"""The cell-tree planner.

A snake on the streets that walks round a tree of 2x2 blocks lies on a Hamiltonian cycle, so no empty cell
is ever shut in. The planner finds a cheap path to the food and rehearses it on a ghost of the snake. If a
spanning tree of blocks still fits at the end, it plays the path. Otherwise it takes one step towards the
nearest block that the path would shut in, and plans again.
"""

from envs.snake.players.search import CLOSED, Search, find_path, trace
from envs.snake.rules import (
    CELLS,
    Snake,
    cell_at,
    direction_of,
    enter,
    is_empty,
    is_safe,
    moves_until_empty,
    offset,
    segment,
)
from envs.snake.streets import CORNERS, block_of, inner_exit, outer_exit
from genomes.jit import Record, array, helper, inline

TO_PARENT, IN_BLOCK, TO_NEW_BLOCK = 10, 15, 22  # tolls that keep the tree small
IN_THE_OPEN = 5  # added where a move leaves empty space on its outer side
PATIENCE = 15  # a block that the tail leaves this soon counts as new: the loop will open by itself


class Plan(Record):
    """The cells still to be walked, which hold for one head, food and length."""

    head: int
    food: int
    length: int
    walked: int
    count: int
    cells: list[int] = array(int, CELLS)
    checks: int  # a block is in the ghost's tree where `in_tree` holds the current number
    in_tree: list[int] = array(int, CELLS)
    parent: list[int] = array(int, CELLS)
    blocks: list[int] = array(int, CELLS // 4)
    ghost: Snake


@inline
def _toll(snake: Snake, cell: int, direction: int, move: int) -> int:
    """The body opens as the tail leaves it."""
    target = cell + offset(direction)
    if moves_until_empty(snake, target) > move:
        return CLOSED
    exposure = IN_THE_OPEN * (moves_until_empty(snake, target + offset((direction + 1) & 3)) <= move)
    if direction == inner_exit(cell):
        return IN_BLOCK + exposure
    if moves_until_empty(snake, cell + offset(inner_exit(cell))) > move:
        return TO_PARENT + exposure
    for corner in CORNERS:
        if moves_until_empty(snake, block_of(target) + corner) > move + PATIENCE:
            return CLOSED
    return TO_NEW_BLOCK + exposure


@helper
def _rehearse(snake: Snake, plan: Plan) -> Snake:
    """The snake as it would be at the end of the plan."""
    ghost = plan.ghost
    for index in range(snake.length - 1, -1, -1):
        enter(ghost, segment(snake, index))
    for move in range(plan.count):
        enter(ghost, plan.cells[move])
    ghost.length = snake.length + snake.grows * (ghost.head == snake.food)
    return ghost


@helper
def _fits(snake: Snake, plan: Plan) -> bool:
    """Whether after the plan the body walks round a tree of blocks, and that tree can grow to every block."""
    ghost = _rehearse(snake, plan)
    plan.checks += 1
    count, previous, is_tree = 0, 0, True
    for index in range(ghost.length - 1, -1, -1):
        block = block_of(segment(ghost, index))
        if plan.in_tree[block] != plan.checks:
            plan.in_tree[block], plan.parent[block], plan.blocks[count] = plan.checks, previous, block
            count += 1
        elif block != previous and block != plan.parent[previous]:
            is_tree = False
        previous = block
    grown = 0
    while grown < count:
        for corner in CORNERS:
            cell = plan.blocks[grown] + corner
            beyond = cell + offset(outer_exit(cell))
            is_open = (is_empty(ghost, cell) or cell == ghost.head) and is_empty(ghost, beyond)
            if is_open and plan.in_tree[block_of(beyond)] != plan.checks:
                plan.in_tree[block_of(beyond)], plan.blocks[count] = plan.checks, block_of(beyond)
                count += 1
        grown += 1
    return is_tree and 4 * count == ghost.rows * ghost.columns


@helper
def _nearest_shut_in(snake: Snake, plan: Plan, search: Search) -> int:
    """Of the cells that the plan just checked would shut in, the cheapest to reach; or else the food."""
    nearest = snake.food
    for row in range(0, snake.rows, 2):
        for column in range(0, snake.columns, 2):
            if plan.in_tree[cell_at(row, column)] == plan.checks:
                continue
            for corner in CORNERS:
                cell = cell_at(row, column) + corner
                if search.reached[cell] == search.searches and 0 < search.cost[cell] < search.cost[nearest]:
                    nearest = cell
    return nearest


@helper
def _make_plan(snake: Snake, plan: Plan, search: Search) -> None:
    inner, outer = snake.head + offset(inner_exit(snake.head)), snake.head + offset(outer_exit(snake.head))
    wanted, plan.walked = inner, 0
    if find_path(snake, search, snake.food, _toll, 0):
        plan.count = search.length
        for move in range(plan.count):
            plan.cells[move] = search.path[move]
        if _fits(snake, plan):
            return
        trace(search, _nearest_shut_in(snake, plan, search))
        wanted = search.path[0]
    plan.count, plan.cells[0] = 1, wanted
    other = outer if wanted == inner else inner
    if is_safe(snake, other) and not (is_safe(snake, wanted) and _fits(snake, plan)):
        plan.cells[0] = other


@helper
def choose_by_tree(snake: Snake, plan: Plan, search: Search) -> int:
    if plan.walked == plan.count or (plan.head, plan.food, plan.length) != (snake.head, snake.food, snake.length):
        _make_plan(snake, plan, search)
    plan.head, plan.food, plan.length = plan.cells[plan.walked], snake.food, snake.length
    plan.walked += 1
    return direction_of(plan.head - snake.head)
