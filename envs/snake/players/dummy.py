"""The article's greedy player: to the food's row, then its column, turning clockwise when blocked."""

from envs.snake.rules import DOWN, LEFT, RIGHT, UP, Snake, is_safe, offset, row_of
from genomes.jit import helper


@helper
def choose_greedily(snake: Snake) -> int:
    if row_of(snake.food) != row_of(snake.head):
        wanted = DOWN if snake.food > snake.head else UP
    else:
        wanted = RIGHT if snake.food > snake.head else LEFT
    for turn in range(4):
        direction = (wanted + turn) & 3
        if is_safe(snake, snake.head + offset(direction)):
            return direction
    return snake.heading
