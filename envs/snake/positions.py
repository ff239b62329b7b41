"""Reads a position that another program gives an agent."""

from collections.abc import Sequence
from itertools import pairwise

from envs.snake.rules import START_LENGTH, STRIDE, Snake, cell_at, direction_of, enter
from genomes.errors import InputError
from genomes.jit import integers, kernel

Cell = Sequence[int]


@kernel
def _set_position(snake: Snake, body: list[int], food: int) -> None:
    for index in range(len(body) - 1, -1, -1):
        enter(snake, body[index])
    snake.moves += 1
    snake.fed_at = snake.fed_at if food == snake.food else snake.moves
    snake.length, snake.food, snake.heading = len(body), food, direction_of(body[0] - body[1])


class Reader:
    def __init__(self, snake: Snake, name: str) -> None:
        self.snake, self._name = snake, name
        self._cells = {(row, at): cell_at(row, at) for row in range(snake.rows) for at in range(snake.columns)}

    def read(self, body: Sequence[Cell], food: Cell) -> list[int]:
        """Lays the snake there, if that is possible, and returns its cells."""
        name = self._name
        cells, (food_cell,) = self._locate(name, body), self._locate("food", [food])
        if len(cells) < START_LENGTH:
            raise InputError(f"The {name} must have at least {START_LENGTH} cells; got {len(cells)}.")
        if len(set(cells)) < len(cells):
            raise InputError(f"The {name} crosses itself: a cell appears twice.")
        for index, (cell, behind) in enumerate(pairwise(cells)):
            if abs(cell - behind) not in (1, STRIDE):
                gap = f"{tuple(body[index])} and {tuple(body[index + 1])}"
                raise InputError(f"The {name} is broken: {gap} do not touch.")
        if food_cell in cells:
            raise InputError(f"The food at {tuple(food)} is on the {name}.")
        _set_position(self.snake, integers(cells), food_cell)
        return cells

    def _locate(self, name: str, places: Sequence[Cell]) -> list[int]:
        try:
            return [self._cells[row, column] for row, column in places]
        except KeyError as error:
            size = f"{self.snake.rows}x{self.snake.columns}"
            raise InputError(f"The {name} is off the {size} board, at {error.args[0]}.") from None
        except (TypeError, ValueError):
            raise InputError(f"The {name} must be given as (row, column) pairs of whole numbers.") from None
