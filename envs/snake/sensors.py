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
from genomes.jit import Record, array, helper, inline, numbered, unsigned

VERSION = 1
SENSORS = ("article", "rays", "moves")
ARTICLE, RAYS, MOVES = range(len(SENSORS))
ARTICLE_INPUTS = numbered("heading_across", "heading_down", "food_across", "food_down")
ON_A_RAY = numbered("wall", "body", "food")
RAY_COUNT = 8
FIRST_HEADING = RAY_COUNT * len(ON_A_RAY)  # after the rays comes the heading, one-hot
MOVE_INPUTS = numbered(
    *("street_distance", "food_nearness", "street_progress", "is_nearer"),
    *("inner_street_leads", "outer_street_leads", "wait_at_food"),
    *("is_street", "is_block_empty", "enters_used_block", "is_other_block_empty"),
    *("inner_street_blocked", "outer_street_blocked", "left_taken", "right_taken"),
    *("is_by_wall", "wait_ahead", "pinches", "is_straight", "turns_left", "length", "shortness"),
)
SHAPES = {
    "article": (len(ARTICLE_INPUTS), 4),
    "rays": (FIRST_HEADING + 4, 4),
    "moves": (len(MOVE_INPUTS), 1),
}  # inputs, outputs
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
    inputs[ARTICLE_INPUTS.heading_across] = int(snake.heading == RIGHT) - int(snake.heading == LEFT)
    inputs[ARTICLE_INPUTS.heading_down] = int(snake.heading == DOWN) - int(snake.heading == UP)
    inputs[ARTICLE_INPUTS.food_across], inputs[ARTICLE_INPUTS.food_down] = _food_bearing(snake)


@inline
def sense_rays(snake: Snake, inputs: list[float]) -> None:
    """Eight rays, clockwise from the right."""
    row, column = row_of(snake.head), column_of(snake.head)
    room = (snake.columns - column, snake.rows - row, column + 1, row + 1)
    food_distance = max(abs(row_of(snake.food) - row), abs(column_of(snake.food) - column))
    for ray in range(RAY_COUNT):
        first, second = ray >> 1, ((ray + 1) >> 1) & 3
        step = offset(first) + (ray & 1) * offset(second)
        wall, body = min(room[first], room[second]), 1
        while is_empty(snake, snake.head + body * step):
            body += 1
        place = ray * len(ON_A_RAY)
        inputs[place + ON_A_RAY.wall] = 1.0 / wall
        inputs[place + ON_A_RAY.body] = 1.0 / body if body < wall else 0.0
        inputs[place + ON_A_RAY.food] = (food_distance < wall) & (snake.head + food_distance * step == snake.food)
    for direction in range(4):
        inputs[FIRST_HEADING + direction] = snake.heading == direction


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
    inputs[MOVE_INPUTS.street_distance] = 2.0 * distance / (snake.rows + snake.columns)
    inputs[MOVE_INPUTS.food_nearness] = 2.0 / (2.0 + distance)
    inputs[MOVE_INPUTS.street_progress] = (streets.distance[unsigned(snake.head)] - distance) / 3.0
    inputs[MOVE_INPUTS.is_nearer] = manhattan(cell, snake.food) < manhattan(snake.head, snake.food)
    inputs[MOVE_INPUTS.inner_street_leads] = (streets.distance[unsigned(inner)] < distance) & is_empty(snake, inner)
    inputs[MOVE_INPUTS.outer_street_leads] = (streets.distance[unsigned(outer)] < distance) & is_empty(snake, outer)
    inputs[MOVE_INPUTS.wait_at_food] = _longest_wait(snake, block, block + 1, block + STRIDE, block + STRIDE + 1)


@inline
def _sense_blocks(snake: Snake, cell: int, direction: int, inputs: list[float]) -> None:
    head, is_fresh = snake.head, is_block_empty(snake, block_of(cell))
    passed_by = head + offset(along_row(head)) + offset(along_column(head)) - offset(direction)
    inputs[MOVE_INPUTS.is_street] = is_street(head, direction)
    inputs[MOVE_INPUTS.is_block_empty] = is_fresh
    inputs[MOVE_INPUTS.enters_used_block] = (block_of(cell) != block_of(head)) & (not is_fresh)
    inputs[MOVE_INPUTS.is_other_block_empty] = is_block_empty(snake, block_of(passed_by))
    inputs[MOVE_INPUTS.inner_street_blocked] = not is_empty(snake, cell + offset(inner_exit(cell)))
    inputs[MOVE_INPUTS.outer_street_blocked] = not is_empty(snake, cell + offset(outer_exit(cell)))


@inline
def _sense_neighbours(snake: Snake, cell: int, direction: int, inputs: list[float]) -> None:
    ahead, right = cell + offset(direction), offset((direction + 1) & 3)
    inputs[MOVE_INPUTS.left_taken] = not is_empty(snake, cell - right)
    inputs[MOVE_INPUTS.right_taken] = not is_empty(snake, cell + right)
    inputs[MOVE_INPUTS.is_by_wall] = max(snake.entered[unsigned(ahead)], snake.entered[unsigned(cell + right)]) == WALL
    inputs[MOVE_INPUTS.wait_ahead] = _longest_wait(snake, ahead - right, ahead, ahead + right, cell)
    inputs[MOVE_INPUTS.pinches] = pinches(snake, cell, direction)


@inline
def sense_move(snake: Snake, streets: StreetMap, direction: int, inputs: list[float]) -> None:
    """One candidate move, seen from the cell that it leads to."""
    if streets.food != snake.food:
        _survey(snake, streets)
    cell = snake.head + offset(direction)
    _sense_food(snake, streets, cell, inputs)
    _sense_blocks(snake, cell, direction, inputs)
    _sense_neighbours(snake, cell, direction, inputs)
    inputs[MOVE_INPUTS.is_straight] = direction == snake.heading
    inputs[MOVE_INPUTS.turns_left] = direction == ((snake.heading - 1) & 3)
    inputs[MOVE_INPUTS.length] = 4.0 * snake.length / (snake.rows * snake.columns) - 2.0
    inputs[MOVE_INPUTS.shortness] = min(2.0, 8.0 / snake.length)
