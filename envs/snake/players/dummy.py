"""The article's greedy player: to the food's row, then its column, turning clockwise when blocked."""

from envs.snake.rules import DOWN, LEFT, RIGHT, UP, Snake, row_of
from genomes.jit import helper


@helper
def choose_greedily(snake: Snake, safe: int) -> int:
    """`safe` has a bit for each direction that it may take."""
    if row_of(snake.food) != row_of(snake.head):
        wanted = DOWN if snake.food > snake.head else UP
    else:
        wanted = RIGHT if snake.food > snake.head else LEFT
    for turn in range(4):
        direction = (wanted + turn) & 3
        if (safe >> direction) & 1:
            return direction
    return snake.heading
