"""The position as a user's sensors see it. The same methods run compiled, in a loaded agent and in an export."""

from collections.abc import Callable
from typing import Any

import numpy as np

from envs.snake.rules import Snake, cell_at, column_of, moves_until_empty, row_of, segment
from genomes.errors import InputError

Sense = Callable[[Any, np.ndarray], None]


class View:
    """Cells are (row, column), with row 0 on top. Any cell off the board is a wall."""

    def __init__(self, snake: Snake) -> None:
        self._snake = snake

    @property
    def rows(self) -> int:
        return int(self._snake.rows)

    @property
    def columns(self) -> int:
        return int(self._snake.columns)

    @property
    def length(self) -> int:
        return int(self._snake.length)

    @property
    def heading(self) -> int:
        """0 right, 1 down, 2 left, 3 up."""
        return int(self._snake.heading)

    @property
    def head(self) -> tuple[int, int]:
        return int(row_of(self._snake.head)), int(column_of(self._snake.head))

    @property
    def tail(self) -> tuple[int, int]:
        return self.segment(self.length - 1)

    @property
    def food(self) -> tuple[int, int]:
        return int(row_of(self._snake.food)), int(column_of(self._snake.food))

    def segment(self, index: int) -> tuple[int, int]:
        """The cell `index` places behind the head."""
        if not 0 <= index < self.length:
            raise IndexError("the snake has no such segment")
        cell = segment(self._snake, index)
        return int(row_of(cell)), int(column_of(cell))

    def is_wall(self, row: int, column: int) -> bool:
        return not (0 <= row < self.rows and 0 <= column < self.columns)

    def is_body(self, row: int, column: int) -> bool:
        """The head and the tail included."""
        return self.wait(row, column) > 0

    def is_empty(self, row: int, column: int) -> bool:
        """Neither wall nor body. The food's cell is empty."""
        return not (self.is_wall(row, column) or self.is_body(row, column))

    def wait(self, row: int, column: int) -> int:
        """Moves until the body leaves the cell: 1 for the tail, `length` for the head, and 0 for any other."""
        return 0 if self.is_wall(row, column) else max(0, int(moves_until_empty(self._snake, cell_at(row, column))))


def sensed(sense: Sense, snake: Snake, count: int) -> np.ndarray:
    """Runs the user's function as Python."""
    inputs = np.full(count, np.nan)
    sense(View(snake), inputs)
    if not np.isfinite(inputs).all():
        index = np.isfinite(inputs).argmin()
        raise InputError(f"inputs[{index}] is left unset, or is not finite. Set each of the {count}, every time.")
    return inputs
