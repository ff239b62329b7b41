"""Raw sight: a window round the head as one move would leave it, turned to face up. docs/snake.md lists the inputs."""

import numpy as np

from envs.snake.rules import OFFSETS, STRIDE, TRAIL, Snake, column_of, moves_until_empty, offset, row_of, segment
from genomes.jit import inline, numbered, unsigned

REACH = 2
# Each cell as steps ahead and to the right, the nearest first. The head and the neck are always there, so are left out.
WINDOW = sorted(
    {(ahead, right) for ahead in range(-REACH, REACH + 1) for right in range(-REACH, REACH + 1)} - {(0, 0), (-1, 0)},
    key=lambda cell: (max(map(abs, cell)), cell),
)
SEEN, ADJOINING = len(WINDOW), 7
SIGHT_INPUTS = numbered(
    *("food_is_ahead", "food_is_behind", "food_is_right", "food_is_left", "food_nearness", "eats"),
    *("tail_ahead", "tail_right", "tail_nearness", "turns_left", "turns_right", "length", "shortness", "hunger"),
    *(f"taken_{cell}" for cell in range(SEEN)),
    *(f"{plane}_{cell}" for plane in ("leaving", "runs_ahead", "runs_right") for cell in range(ADJOINING)),
)
FAR = 64
CLOSENESS = np.array([0, *(2 / (1 + steps) for steps in range(1, FAR)), 0], "f4")  # none for 0, and for FAR
# Look-ups are quicker than the arithmetic. These go by the direction.
WINDOW_OFFSETS = np.array(
    [[ahead * OFFSETS[way] + right * OFFSETS[(way + 1) % 4] for ahead, right in WINDOW] for way in range(4)]
)
ROW_STEPS, COLUMN_STEPS = np.array([0, 1, 0, -1]), np.array([1, 0, -1, 0])
ALONG = np.array(
    [[int(step == way) - int(step == -way) for step in range(-STRIDE, STRIDE + 1)] for way in OFFSETS], "f4"
)


@inline
def _closeness(steps: int) -> float:
    return CLOSENESS[unsigned(max(0, min(steps, FAR)))]


@inline
def _bearing(head: int, direction: int, cell: int) -> tuple[int, int]:
    """Steps ahead, and steps to the right."""
    down, across = row_of(cell) - row_of(head), column_of(cell) - column_of(head)
    row_step, column_step = ROW_STEPS[unsigned(direction)], COLUMN_STEPS[unsigned(direction)]
    return down * row_step + across * column_step, down * column_step - across * row_step


@inline
def _sense_window(snake: Snake, head: int, direction: int, inputs: list[float]) -> None:
    ahead, right = unsigned(direction), unsigned((direction + 1) & 3)
    for place in range(SEEN):
        inputs[SIGHT_INPUTS.taken_0 + place] = moves_until_empty(snake, head + WINDOW_OFFSETS[ahead, place]) > 0
    for place in range(ADJOINING):
        cell = head + WINDOW_OFFSETS[ahead, place]
        wait, next_cell = moves_until_empty(snake, cell), snake.trail[(snake.entered[unsigned(cell)] + 1) & (TRAIL - 1)]
        step = unsigned(STRIDE + (next_cell - cell) * int((wait > 0) & (wait < snake.length)))
        inputs[SIGHT_INPUTS.leaving_0 + place] = _closeness(wait)
        inputs[SIGHT_INPUTS.runs_ahead_0 + place] = ALONG[ahead, step]
        inputs[SIGHT_INPUTS.runs_right_0 + place] = ALONG[right, step]


@inline
def sense_sight(snake: Snake, direction: int, inputs: list[float]) -> None:
    head, cells = snake.head + offset(direction), snake.rows * snake.columns
    ahead, right = _bearing(head, direction, snake.food)
    inputs[SIGHT_INPUTS.food_is_ahead], inputs[SIGHT_INPUTS.food_is_behind] = ahead > 0, ahead < 0
    inputs[SIGHT_INPUTS.food_is_right], inputs[SIGHT_INPUTS.food_is_left] = right > 0, right < 0
    inputs[SIGHT_INPUTS.food_nearness] = _closeness(1 + abs(ahead) + abs(right))
    inputs[SIGHT_INPUTS.eats] = head == snake.food
    ahead, right = _bearing(head, direction, segment(snake, snake.length - 1))
    inputs[SIGHT_INPUTS.tail_ahead] = max(-2, min(2, ahead)) / 2
    inputs[SIGHT_INPUTS.tail_right] = max(-2, min(2, right)) / 2
    inputs[SIGHT_INPUTS.tail_nearness] = _closeness(1 + abs(ahead) + abs(right))
    inputs[SIGHT_INPUTS.turns_left] = direction == (snake.heading - 1) & 3
    inputs[SIGHT_INPUTS.turns_right] = direction == (snake.heading + 1) & 3
    inputs[SIGHT_INPUTS.length] = 2.0 * snake.length / cells - 1.0
    inputs[SIGHT_INPUTS.shortness] = 2.0 * _closeness(snake.length - 2)
    inputs[SIGHT_INPUTS.hunger] = min(2.0, (snake.moves - snake.fed_at) / cells)
    _sense_window(snake, head, direction, inputs)
