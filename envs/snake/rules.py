"""The rules of Snake.

Row 0 is on top. The snake starts on the middle row, three cells long, heading right. An order to reverse
is ignored. Leaving the board or entering the body kills; the cell that the tail is leaving may be entered.
Food appears on a uniformly random free cell. The game is won at `cells - 3` points.

Each cell holds the time at which the head last entered it. The body is the cells entered within the last
`length` ticks, so a move writes one cell, and a new game needs no clearing.
"""

from typing import NamedTuple

from genomes.errors import InputError
from genomes.jit import Record, array, inline, integers, new, unsigned
from genomes.noise import random_share

DIRECTIONS = ("right", "down", "left", "up")
RIGHT, DOWN, LEFT, UP = range(4)
PLAYING, WON, DEAD, CUT, LOST, DRAWN = range(6)  # the last two are of a duel
MIN_SIDE, MAX_SIDE = 4, 100
START_LENGTH = 3

STRIDE_BITS = 7
STRIDE = 1 << STRIDE_BITS
OFFSETS = integers([1, STRIDE, -1, -STRIDE])  # from a cell to the next in each direction
MARGIN = 2  # cells of wall round the board, as far as any sensor looks
CELLS = STRIDE * STRIDE  # a power of two, so that a mask keeps any index within bounds
WALL = 1 << 62
TRAIL = 1 << 15  # how many of the head's last cells are remembered: over three times the longest body


class Board(NamedTuple):
    rows: int = 10
    columns: int = 10
    grows: bool = True

    def check(self) -> None:
        if not (MIN_SIDE <= self.rows <= MAX_SIDE and MIN_SIDE <= self.columns <= MAX_SIDE):
            raise InputError(f"A board's sides are {MIN_SIDE} to {MAX_SIDE} cells; got {self.rows}x{self.columns}.")


class Snake(Record):
    rows: int
    columns: int
    grows: int
    max_moves: int
    seed: int
    draws: int
    clock: int
    head: int
    heading: int
    length: int
    food: int
    score: int
    moves: int
    fed_at: int  # the move
    status: int
    entered: list[int] = array(int, CELLS)
    trail: list[int] = array(int, TRAIL)


def prepare(snake: Snake, board: Board) -> None:
    """Lays out an empty board."""
    board.check()
    rows, columns, entered = board.rows, board.columns, snake.entered
    snake.rows, snake.columns, snake.grows = rows, columns, int(board.grows)
    snake.max_moves = max(25 * rows * columns, (rows * columns) ** 2 // 4)
    for row in range(-MARGIN, rows + MARGIN):
        entered[cell_at(row, -MARGIN) : cell_at(row, columns + MARGIN)] = [WALL] * (columns + 2 * MARGIN)
        if 0 <= row < rows:
            entered[cell_at(row, 0) : cell_at(row, columns)] = [0] * columns


def new_snake(board: Board) -> Snake:
    snake = new(Snake)
    prepare(snake, board)
    return snake


@inline
def cell_at(row: int, column: int) -> int:
    return (row + MARGIN) * STRIDE + column + MARGIN


@inline
def row_of(cell: int) -> int:
    return (cell >> STRIDE_BITS) - MARGIN


@inline
def column_of(cell: int) -> int:
    return (cell & (STRIDE - 1)) - MARGIN


@inline
def offset(direction: int) -> int:
    return OFFSETS[unsigned(direction)]


@inline
def direction_of(step: int) -> int:
    """The inverse of `offset`."""
    return (DOWN if abs(step) == STRIDE else RIGHT) + (2 if step < 0 else 0)


@inline
def segment(snake: Snake, index: int) -> int:
    """The cell `index` places behind the head."""
    return snake.trail[(snake.clock - index) & (TRAIL - 1)]


@inline
def moves_until_empty(snake: Snake, cell: int) -> int:
    """1 for the tail, `length` for the head, vast for a wall, and 0 or less for an empty cell."""
    return snake.entered[unsigned(cell)] - (snake.clock - snake.length)


@inline
def is_empty(snake: Snake, cell: int) -> bool:
    return snake.entered[unsigned(cell)] <= snake.clock - snake.length


@inline
def is_safe(snake: Snake, cell: int) -> bool:
    return moves_until_empty(snake, cell) <= 1


@inline
def safe_moves(snake: Snake) -> int:
    """A bit for each direction that does not kill at once."""
    safe = 0
    for direction in range(4):
        safe |= int(is_safe(snake, snake.head + offset(direction))) << direction
    return safe


@inline
def enter(snake: Snake, cell: int) -> None:
    clock = snake.clock + 1
    snake.clock, snake.head = clock, cell
    snake.entered[unsigned(cell)] = clock
    snake.trail[clock & (TRAIL - 1)] = cell


@inline
def place_food(snake: Snake, rival: Snake) -> None:
    """A snake that is alone is its own rival."""
    while True:
        row = int(random_share(snake.seed, snake.draws) * snake.rows)
        column = int(random_share(snake.seed, snake.draws + 1) * snake.columns)
        snake.draws = rival.draws = snake.draws + 2
        snake.food = rival.food = cell_at(row, column)
        if is_empty(snake, snake.food) and is_empty(rival, snake.food):
            return


@inline
def hatch(snake: Snake, seed: int, tail: int, heading: int) -> None:
    snake.length = START_LENGTH
    for index in range(START_LENGTH):
        enter(snake, tail + index * offset(heading))
    snake.seed, snake.heading, snake.status = seed, heading, PLAYING
    snake.draws = snake.score = snake.moves = snake.fed_at = 0


@inline
def start(snake: Snake, seed: int) -> None:
    hatch(snake, seed, cell_at(snake.rows // 2, 0), RIGHT)
    place_food(snake, snake)


@inline
def steer(snake: Snake, direction: int) -> int:
    """Begins a move, and returns the cell to which it leads."""
    if direction != snake.heading ^ 2:
        snake.heading = direction
    snake.moves += 1
    return snake.head + offset(snake.heading)


@inline
def eat(snake: Snake) -> None:
    snake.score += 1
    snake.length += snake.grows
    snake.fed_at = snake.moves


@inline
def arrive(snake: Snake, target: int) -> None:
    """Ends the move that `steer` began."""
    if not is_safe(snake, target):
        snake.status = DEAD
        return
    enter(snake, target)
    if target == snake.food:
        eat(snake)
        if snake.score == snake.rows * snake.columns - START_LENGTH:
            snake.status = WON
            return
        place_food(snake, snake)
    if snake.moves >= snake.max_moves:
        snake.status = CUT


@inline
def step(snake: Snake, direction: int) -> None:
    arrive(snake, steer(snake, direction))
