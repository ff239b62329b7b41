"""What a network sees. docs/snake.md lists each input; change one, and raise `VERSION`."""

import numpy as np

from envs.snake.rules import (
    CELLS,
    DIRECTIONS,
    DOWN,
    LEFT,
    MAX_SIDE,
    RIGHT,
    STRIDE,
    STRIDE_BITS,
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
from envs.snake.sight import SIGHT_INPUTS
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
from genomes.jit import Record, array, floats, helper, inline, integers, numbered, unsigned

VERSION = 1
SENSORS = ("article", "rays", "moves", "sight", "own")
ARTICLE, RAYS, MOVES, SIGHT, OWN = range(len(SENSORS))
ARTICLE_INPUTS = numbered("heading_across", "heading_down", "food_across", "food_down")
ON_A_RAY = numbered("wall", "body", "food")
RAY_STEPS = integers([1, STRIDE + 1, STRIDE, STRIDE - 1, -1, -STRIDE - 1, -STRIDE, 1 - STRIDE])
RAY_COUNT = len(RAY_STEPS)
FIRST_HEADING = RAY_COUNT * len(ON_A_RAY)  # after the rays comes the heading, one-hot
MOVE_INPUTS = numbered(
    *("street_distance", "food_nearness", "street_progress", "is_nearer"),
    *("inner_street_leads", "outer_street_leads", "wait_at_food"),
    *("is_street", "is_block_empty", "enters_used_block", "is_other_block_empty"),
    *("inner_street_blocked", "outer_street_blocked", "left_taken", "right_taken"),
    *("is_by_wall", "wait_ahead", "pinches", "is_straight", "turns_left", "length", "shortness"),
)
RAY_NAMES = ("right", "down right", "down", "down left", "left", "up left", "up", "up right")
NAMES = {  # of the inputs, and of the outputs
    "article": (ARTICLE_INPUTS._fields, DIRECTIONS),
    "rays": (
        [f"{seen} {ray}" for ray in RAY_NAMES for seen in ON_A_RAY._fields] + [f"heading {way}" for way in DIRECTIONS],
        DIRECTIONS,
    ),
    "moves": (MOVE_INPUTS._fields, ["worth of the move"]),
    "sight": (SIGHT_INPUTS._fields, ["worth of the move"]),
}
SHAPES = {sensors: (len(inputs), len(outputs)) for sensors, (inputs, outputs) in NAMES.items()}
ARTICLE_SITUATIONS = 4 * 3 * 3
ATLAS_PAGES = 256
NEARNESS = floats([0, *(1 / distance for distance in range(1, MAX_SIDE + 1))])  # a look-up is quicker than dividing


@inline
def _sign(value: int) -> int:
    return int(value > 0) - int(value < 0)


@inline
def article_situation(snake: Snake) -> int:
    """Which of the few possible values the article's inputs have."""
    across = _sign((snake.food & (STRIDE - 1)) - (snake.head & (STRIDE - 1)))
    down = _sign((snake.food >> STRIDE_BITS) - (snake.head >> STRIDE_BITS))
    return 4 * (3 * (across + 1) + (down + 1)) + snake.heading


@inline
def sense_article(situation: int, inputs: list[float]) -> None:
    bearing, heading = divmod(situation, 4)
    inputs[ARTICLE_INPUTS.heading_across] = int(heading == RIGHT) - int(heading == LEFT)
    inputs[ARTICLE_INPUTS.heading_down] = int(heading == DOWN) - int(heading == UP)
    inputs[ARTICLE_INPUTS.food_across] = bearing // 3 - 1
    inputs[ARTICLE_INPUTS.food_down] = bearing % 3 - 1


@inline
def _byte(packed: int, place: int) -> int:
    return (packed >> (8 * place)) & 0xFF


@inline
def _clear_runs(snake: Snake, reach: int) -> int:
    """A byte for each ray: its empty cells before the first that is taken, up to `reach`.

    The rays go out together: the processor guesses wrong at the end of each loop. The mask keeps a ray that is past
    the wall within the array.
    """
    runs, are_clear = 0, -1
    for distance in range(1, reach + 1):
        are_empty = 0
        for ray in range(RAY_COUNT):
            are_empty |= int(is_empty(snake, (snake.head + distance * RAY_STEPS[ray]) & (CELLS - 1))) << (8 * ray)
        are_clear &= are_empty
        runs += are_clear
    return runs


@inline
def sense_rays(snake: Snake, inputs: list[float]) -> None:
    """Eight rays, clockwise from the right."""
    row, column = row_of(snake.head), column_of(snake.head)
    walls = (snake.columns - column) | ((snake.rows - row) << 8) | ((column + 1) << 16) | ((row + 1) << 24)
    food_distance = max(abs(row_of(snake.food) - row), abs(column_of(snake.food) - column))
    reach = min(snake.length, max(snake.rows, snake.columns)) - 1  # no part of the body is farther
    runs = _clear_runs(snake, reach)
    for ray in range(RAY_COUNT):
        step, wall = RAY_STEPS[ray], min(_byte(walls, ray >> 1), _byte(walls, ((ray + 1) >> 1) & 3))
        body = (_byte(runs, ray) + 1) * int(_byte(runs, ray) < reach)
        place = ray * len(ON_A_RAY)
        inputs[place + ON_A_RAY.wall] = NEARNESS[unsigned(wall)]
        inputs[place + ON_A_RAY.body] = NEARNESS[unsigned(body * (body < wall))]
        inputs[place + ON_A_RAY.food] = (food_distance < wall) & (snake.head + food_distance * step == snake.food)
    for direction in range(4):
        inputs[FIRST_HEADING + direction] = snake.heading == direction


class StreetMap(Record):
    """How far the food is from each cell along the streets, on an empty board."""

    food: int
    distance: list[int] = array(np.int16, CELLS)


class Atlas(Record):
    """A map for each place of the food on one board, drawn when first needed."""

    queue: list[int] = array(int, CELLS)
    maps: list[StreetMap] = array(StreetMap, ATLAS_PAGES)


@helper
def _survey(snake: Snake, streets: StreetMap, queue: list[int]) -> None:
    unreached = 2 * (snake.rows + snake.columns)
    for row in range(snake.rows):
        for column in range(snake.columns):
            streets.distance[unsigned(cell_at(row, column))] = unreached
    streets.food = queue[0] = snake.food
    streets.distance[snake.food] = 0
    first, last = 0, 1
    while first < last:
        cell = queue[unsigned(first)]
        first += 1
        for source in (cell - offset(along_row(cell)), cell - offset(along_column(cell))):
            if streets.distance[unsigned(source)] == unreached:
                streets.distance[unsigned(source)] = streets.distance[unsigned(cell)] + 1
                queue[unsigned(last)] = source
                last += 1


@inline
def street_map(snake: Snake, atlas: Atlas, own_page: int) -> StreetMap:
    """On a board with more cells than the atlas has pages, each game redraws a page of its own."""
    place = row_of(snake.food) * snake.columns + column_of(snake.food)
    streets = atlas.maps[unsigned(place if snake.rows * snake.columns <= ATLAS_PAGES else own_page)]
    if streets.food != snake.food:
        _survey(snake, streets, atlas.queue)
    return streets


@inline
def _wait(snake: Snake, cell: int) -> int:
    moves = moves_until_empty(snake, cell)
    return moves * ((moves > 0) & (moves <= snake.length))


@inline
def _longest_wait(snake: Snake, a: int, b: int, c: int, d: int) -> float:
    """How long the body stays on any of four cells, from 0 (they are empty, or wall) to 1 (the head is there)."""
    longest = max(_wait(snake, a), _wait(snake, b), _wait(snake, c), _wait(snake, d))
    return longest / snake.length


@inline
def _sense_food(snake: Snake, streets: StreetMap, cell: int, inputs: list[float]) -> None:
    distance = streets.distance[unsigned(cell)]
    inner, outer = cell + offset(inner_exit(cell)), cell + offset(outer_exit(cell))
    inputs[MOVE_INPUTS.street_distance] = 2.0 * distance / (snake.rows + snake.columns)
    inputs[MOVE_INPUTS.food_nearness] = 2.0 / (2.0 + distance)
    inputs[MOVE_INPUTS.street_progress] = (streets.distance[unsigned(snake.head)] - distance) / 3.0
    inputs[MOVE_INPUTS.is_nearer] = manhattan(cell, snake.food) < manhattan(snake.head, snake.food)
    inputs[MOVE_INPUTS.inner_street_leads] = (streets.distance[unsigned(inner)] < distance) & is_empty(snake, inner)
    inputs[MOVE_INPUTS.outer_street_leads] = (streets.distance[unsigned(outer)] < distance) & is_empty(snake, outer)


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
    cell = snake.head + offset(direction)
    _sense_food(snake, streets, cell, inputs)
    _sense_blocks(snake, cell, direction, inputs)
    _sense_neighbours(snake, cell, direction, inputs)
    inputs[MOVE_INPUTS.is_straight] = direction == snake.heading
    inputs[MOVE_INPUTS.turns_left] = direction == ((snake.heading - 1) & 3)


@inline
def sense_position(snake: Snake, inputs: list[float]) -> None:
    """The inputs that all the candidate moves share."""
    block = block_of(snake.food)
    inputs[MOVE_INPUTS.wait_at_food] = _longest_wait(snake, block, block + 1, block + STRIDE, block + STRIDE + 1)
    inputs[MOVE_INPUTS.length] = 4.0 * snake.length / (snake.rows * snake.columns) - 2.0
    inputs[MOVE_INPUTS.shortness] = min(2.0, 8.0 / snake.length)
