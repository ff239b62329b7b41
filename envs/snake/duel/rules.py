"""The rules of the duel. Each snake is one of the solo game, which also dies on the other's body.

They start alike under a half turn of the board, and move at once. If both die in one move, as they do head to head,
the longer wins. It also wins at the cut, and when the board is full.
"""

from envs.snake.rules import (
    DRAWN,
    LEFT,
    LOST,
    MIN_SIDE,
    RIGHT,
    WON,
    Board,
    Snake,
    cell_at,
    eat,
    enter,
    hatch,
    is_safe,
    moves_until_empty,
    new_snake,
    offset,
    place_food,
    steer,
)
from genomes.errors import InputError
from genomes.jit import helper, inline

LONGEST_SIDE = 60  # a row of cells is one integer's bits
MOVES_PER_CELL = 5


def new_duelling_snake(board: Board) -> Snake:
    if not (min(board[:2]) >= MIN_SIDE and max(board[:2]) <= LONGEST_SIDE):
        raise InputError(f"A duel's sides are {MIN_SIDE} to {LONGEST_SIDE} cells; got {board.rows}x{board.columns}.")
    snake = new_snake(board)
    snake.max_moves = MOVES_PER_CELL * board.rows * board.columns
    return snake


@helper
def start_duel(first: Snake, second: Snake, seed: int) -> None:
    row = (first.rows + 1) // 2  # never a middle row, which both would share
    hatch(first, seed, cell_at(row, 0), RIGHT)
    hatch(second, seed, cell_at(first.rows - 1 - row, first.columns - 1), LEFT)
    place_food(first, second)


@inline
def open_moves(snake: Snake, rival: Snake) -> int:
    """A bit for each direction with no wall, and no part of either body but a tail."""
    directions = 0
    for direction in range(4):
        cell = snake.head + offset(direction)
        directions |= int(is_safe(snake, cell) & is_safe(rival, cell)) << direction
    return directions


@inline
def _dies(snake: Snake, target: int, rival: Snake, rivals_target: int) -> bool:
    tail_leaves = int(rivals_target != rival.food)
    return target == rivals_target or not is_safe(snake, target) or moves_until_empty(rival, target) > tail_leaves


@inline
def _end(first: Snake, second: Snake, lead: int) -> None:
    first.status = WON if lead > 0 else LOST if lead < 0 else DRAWN
    second.status = WON if lead < 0 else LOST if lead > 0 else DRAWN


@helper
def step_duel(first: Snake, second: Snake, direction: int, other_direction: int) -> None:
    target, other_target = steer(first, direction), steer(second, other_direction)
    first_dies, second_dies = _dies(first, target, second, other_target), _dies(second, other_target, first, target)
    if first_dies or second_dies:
        _end(first, second, first.length - second.length if first_dies == second_dies else -1 if first_dies else 1)
        return
    enter(first, target)
    enter(second, other_target)
    is_eaten = first.food in (target, other_target)
    if is_eaten:
        eat(first if target == first.food else second)
    if first.moves >= first.max_moves or first.length + second.length == first.rows * first.columns:
        _end(first, second, first.length - second.length)
    elif is_eaten:
        place_food(first, second)
