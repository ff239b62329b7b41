"""One game of Snake, a move at a time, for Python code."""

from typing import Any, NamedTuple

import numpy as np

from envs.snake.rules import PLAYING, TRAIL, Board, Snake, column_of, new_snake, row_of, start, step
from genomes import InputError
from genomes.jit import kernel

NO_CELLS = np.zeros((0, 2), int)


@kernel
def _start(snake: Snake, seed: int) -> None:
    start(snake, seed)


@kernel
def _step(snake: Snake, direction: int) -> None:
    step(snake, direction)


def places(cells: Any) -> np.ndarray:
    """Cells as rows of (row, column)."""
    return np.stack([row_of(cells), column_of(cells)], axis=-1)


class Position(NamedTuple):
    board: Board
    body: np.ndarray  # (row, column), head first
    food: tuple[int, int]
    score: int
    moves: int
    status: int
    rival: np.ndarray = NO_CELLS  # its body, in a duel


def position_of(snake: Snake) -> Position:
    board = Board(int(snake.rows), int(snake.columns), bool(snake.grows))
    body = places(np.take(snake.trail, (snake.clock - np.arange(snake.length)) % TRAIL))
    food = int(row_of(snake.food)), int(column_of(snake.food))
    return Position(board, body, food, int(snake.score), int(snake.moves), int(snake.status))


class Game:
    def __init__(self, board: Board, seed: int) -> None:
        self.board, self.snake = board, new_snake(board)
        _start(self.snake, seed)

    @property
    def done(self) -> bool:
        return bool(self.snake.status != PLAYING)

    def step(self, direction: int) -> None:
        if direction not in range(4) or self.done:
            raise InputError(f"A move is a direction from 0 to 3, in a game that is not over; got {direction!r}.")
        _step(self.snake, int(direction))

    def position(self) -> Position:
        return position_of(self.snake)
