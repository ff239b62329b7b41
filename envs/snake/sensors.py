"""What a network sees. docs/snake.md lists each input; change one, and raise `VERSION`."""

from envs.snake.rules import (
    CELLS,
    DOWN,
    LEFT,
    RIGHT,
    STRIDE,
    UP,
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
from genomes.compiled import Record, array, helper, inline, unsigned

VERSION = 1
SENSORS = ("article", "rays", "moves")
ARTICLE, RAYS, MOVES = range(len(SENSORS))
SHAPES = {"article": (4, 4), "rays": (28, 4), "moves": (18, 1)}  # inputs, outputs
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
def _wait(snake: Snake, cell: int) -> float:
    """How long the body stays on a cell, from 0 (empty, or a wall) to 1 (the head)."""
    moves = moves_until_empty(snake, cell)
    return max(moves, 0) / snake.length if moves <= snake.length else 0.0


@inline
def sense_move(snake: Snake, streets: StreetMap, direction: int, inputs: list[float]) -> None:
    """One candidate move, seen from the cell that it leads to."""
    if streets.food != snake.food:
        _survey(snake, streets)
    head, food = snake.head, snake.food
    cell = head + offset(direction)
    ahead, side = offset(direction), offset((direction + 1) & 3)
    inner, outer = cell + offset(inner_exit(cell)), cell + offset(outer_exit(cell))
    leaves_block = block_of(cell) != block_of(head)
    fresh_block = is_block_empty(snake, block_of(cell))
    distance = streets.distance[unsigned(cell)]
    inputs[0] = is_street(head, direction)
    inputs[1] = distance < streets.distance[unsigned(head)]
    inputs[2] = manhattan(cell, food) < manhattan(head, food)
    inputs[3] = 2.0 / (2.0 + distance)
    inputs[4] = snake.length / (snake.rows * snake.columns)
    inputs[5] = direction == snake.heading
    inputs[6] = pinches(snake, cell, direction)
    inputs[7] = fresh_block
    inputs[8] = leaves_block & (not fresh_block)
    inputs[9] = not is_empty(snake, inner)
    inputs[10] = not is_empty(snake, outer)
    inputs[11] = streets.distance[unsigned(inner)] < distance and is_empty(snake, inner)
    inputs[12] = streets.distance[unsigned(outer)] < distance and is_empty(snake, outer)
    inputs[13] = max(_wait(snake, cell + ahead), _wait(snake, cell + ahead + side), _wait(snake, cell + ahead - side))
    block = block_of(food)
    inputs[14] = max(
        _wait(snake, block), _wait(snake, block + 1), _wait(snake, block + STRIDE), _wait(snake, block + STRIDE + 1)
    )
    passed = head + offset(along_row(head)) + offset(along_column(head)) - ahead
    inputs[15] = is_block_empty(snake, block_of(passed))
    inputs[16] = not is_empty(snake, cell + side)
    inputs[17] = not is_empty(snake, cell - side)
