"""What a network sees. docs/snake.md lists each input; change one, and raise `VERSION`."""

from envs.snake.rules import (
    CELLS,
    DOWN,
    LEFT,
    RIGHT,
    STRIDE,
    UP,
    WALL,
    Snake,
    cell_at,
    column_of,
    is_empty,
    moves_until_empty,
    offset,
    row_of,
)
from envs.snake.streets import (
    along_column,
    along_row,
    block_of,
    inner_exit,
    is_block_empty,
    is_street,
    manhattan,
    outer_exit,
    pinches,
)
from genomes.jit import Record, array, helper, inline, unsigned

VERSION = 1
SENSORS = ("article", "rays", "moves")
ARTICLE, RAYS, MOVES = range(len(SENSORS))
SHAPES = {"article": (4, 4), "rays": (28, 4), "moves": (22, 1)}  # inputs, outputs
ARTICLE_SITUATIONS = 4 * 3 * 3


@inline
def _sign(value: int) -> int:
    return int(value > 0) - int(value < 0)


@inline
def _food_bearing(snake: Snake) -> tuple[int, int]:
    return _sign(column_of(snake.food) - column_of(snake.head)), _sign(row_of(snake.food) - row_of(snake.head))


@inline
def article_situation(snake: Snake) -> int:
    """Which of the few possible values the article's inputs have."""
    across, down = _food_bearing(snake)
    return snake.heading * 9 + across * 3 + down + 4


@inline
def sense_article(snake: Snake, inputs: list[float]) -> None:
    inputs[0] = int(snake.heading == RIGHT) - int(snake.heading == LEFT)
    inputs[1] = int(snake.heading == DOWN) - int(snake.heading == UP)
    inputs[2], inputs[3] = _food_bearing(snake)


@inline
def sense_rays(snake: Snake, inputs: list[float]) -> None:
    """Eight rays, clockwise from the right."""
    row, column = row_of(snake.head), column_of(snake.head)
    room = (snake.columns - column, snake.rows - row, column + 1, row + 1)
    food_distance = max(abs(row_of(snake.food) - row), abs(column_of(snake.food) - column))
    for ray in range(8):
        first, second = ray >> 1, ((ray + 1) >> 1) & 3
        step = offset(first) + (ray & 1) * offset(second)
        wall, body = min(room[first], room[second]), 1
        while is_empty(snake, snake.head + body * step):
            body += 1
        inputs[3 * ray] = 1.0 / wall
        inputs[3 * ray + 1] = 1.0 / body if body < wall else 0.0
        inputs[3 * ray + 2] = (food_distance < wall) & (snake.head + food_distance * step == snake.food)
    for direction in range(4):
        inputs[24 + direction] = snake.heading == direction


class StreetMap(Record):
    """How far the food is from each cell along the streets, on an empty board."""

    food: int
    distance: list[int] = array(int, CELLS)
    queue: list[int] = array(int, CELLS)


@helper
def _survey(snake: Snake, streets: StreetMap) -> None:
    unreached = 2 * (snake.rows + snake.columns)
    for row in range(snake.rows):
        for column in range(snake.columns):
            streets.distance[unsigned(cell_at(row, column))] = unreached
    streets.food = streets.queue[0] = snake.food
    streets.distance[snake.food] = 0
    first, last = 0, 1
    while first < last:
        cell = streets.queue[unsigned(first)]
        first += 1
        for source in (cell - offset(along_row(cell)), cell - offset(along_column(cell))):
            if streets.distance[unsigned(source)] == unreached:
                streets.distance[unsigned(source)] = streets.distance[unsigned(cell)] + 1
                streets.queue[unsigned(last)] = source
                last += 1


@inline
def _longest_wait(snake: Snake, a: int, b: int, c: int, d: int) -> float:
    """How long the body stays on any of four cells, from 0 (they are empty, or wall) to 1 (the head is there)."""
    longest = 0
    for cell in (a, b, c, d):
        moves = moves_until_empty(snake, cell)
        longest = max(longest, moves if moves <= snake.length else 0)
    return longest / snake.length


@inline
def _sense_food(snake: Snake, streets: StreetMap, cell: int, inputs: list[float]) -> None:
    distance, block = streets.distance[unsigned(cell)], block_of(snake.food)
    inner, outer = cell + offset(inner_exit(cell)), cell + offset(outer_exit(cell))
    inputs[0] = 2.0 * distance / (snake.rows + snake.columns)
    inputs[1] = 2.0 / (2.0 + distance)
    inputs[2] = (streets.distance[unsigned(snake.head)] - distance) / 3.0
    inputs[3] = manhattan(cell, snake.food) < manhattan(snake.head, snake.food)
    inputs[4] = (streets.distance[unsigned(inner)] < distance) & is_empty(snake, inner)
    inputs[5] = (streets.distance[unsigned(outer)] < distance) & is_empty(snake, outer)
    inputs[6] = _longest_wait(snake, block, block + 1, block + STRIDE, block + STRIDE + 1)


@inline
def _sense_blocks(snake: Snake, cell: int, direction: int, inputs: list[float]) -> None:
    head, is_fresh = snake.head, is_block_empty(snake, block_of(cell))
    passed_by = head + offset(along_row(head)) + offset(along_column(head)) - offset(direction)
    inputs[7] = is_street(head, direction)
    inputs[8] = is_fresh
    inputs[9] = (block_of(cell) != block_of(head)) & (not is_fresh)
    inputs[10] = is_block_empty(snake, block_of(passed_by))
    inputs[11] = not is_empty(snake, cell + offset(inner_exit(cell)))
    inputs[12] = not is_empty(snake, cell + offset(outer_exit(cell)))


@inline
def _sense_neighbours(snake: Snake, cell: int, direction: int, inputs: list[float]) -> None:
    ahead, right = cell + offset(direction), offset((direction + 1) & 3)
    inputs[13] = not is_empty(snake, cell - right)
    inputs[14] = not is_empty(snake, cell + right)
    inputs[15] = max(snake.entered[unsigned(ahead)], snake.entered[unsigned(cell + right)]) == WALL
    inputs[16] = _longest_wait(snake, ahead - right, ahead, ahead + right, cell)
    inputs[17] = pinches(snake, cell, direction)


@inline
def sense_move(snake: Snake, streets: StreetMap, direction: int, inputs: list[float]) -> None:
    """One candidate move, seen from the cell that it leads to."""
    if streets.food != snake.food:
        _survey(snake, streets)
    cell = snake.head + offset(direction)
    _sense_food(snake, streets, cell, inputs)
    _sense_blocks(snake, cell, direction, inputs)
    _sense_neighbours(snake, cell, direction, inputs)
    inputs[18] = direction == snake.heading
    inputs[19] = direction == (snake.heading - 1) & 3
    inputs[20] = 4.0 * snake.length / (snake.rows * snake.columns) - 2.0
    inputs[21] = min(2.0, 8.0 / snake.length)
