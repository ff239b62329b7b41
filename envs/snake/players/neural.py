"""Evolved players. The network makes every choice; moves that would kill at once are masked.

A move is a dialogue, so that one pass of the network can serve many games: `pose` either decides or writes
inputs, and `hear` takes the outputs.
"""

import math
from typing import Any

import numpy as np

from envs.snake.rules import Snake, is_empty, offset, safe_moves
from envs.snake.sensors import (
    ARTICLE,
    ARTICLE_SITUATIONS,
    RAYS,
    SENSORS,
    SIGHT,
    Atlas,
    article_situation,
    sense_article,
    sense_move,
    sense_position,
    sense_rays,
    street_map,
)
from envs.snake.sight import sense_sight
from genomes.forward import Genome, forward
from genomes.jit import Record, array, inline, lowest_bit, unsigned
from genomes.network import Brain

UNKNOWN = 0  # no ranking is all zeros
UNDECIDED = 4  # in place of a direction
SCORE, TURNS = 1, 3  # what a network's outputs mean, by their number; four are the directions


def _first_among(ranking: int, directions: int) -> int:
    ranked = [(ranking >> (2 * place)) & 3 for place in range(4)]
    return next((direction for direction in ranked if (directions >> direction) & 1), UNDECIDED)


FIRST_AMONG = np.array(
    [[_first_among(ranking, directions) for directions in range(16)] for ranking in range(256)], np.uint8
)


class Neural(Record):
    """One game's player."""

    sensors: int
    outputs: int
    page: int  # of the atlas, where that is too small to hold the whole board
    keeps_answers: int  # the article's inputs repeat, and a stateless network answers them alike
    situation: int
    rankings: list[int] = array(int, ARTICLE_SITUATIONS)
    unscored: int  # a bit for each move that the network has yet to score
    is_scoring: int
    best: int
    best_score: float


def ready(neural: Neural, sensors: str, outputs: int, is_stateless: bool, page: int = 0) -> None:
    neural.sensors, neural.outputs, neural.page = SENSORS.index(sensors), outputs, page
    neural.keeps_answers = int(is_stateless and neural.sensors == ARTICLE)


@inline
def rank(right: float, down: float, left: float, up: float) -> int:
    """The directions from the highest output to the lowest, two bits each. A tie goes to the earlier."""
    down_place = int(right >= down) + int(left > down) + int(up > down)
    left_place = int(right >= left) + int(down >= left) + int(up > left)
    up_place = int(right >= up) + int(down >= up) + int(left >= up)
    return (1 << (2 * down_place)) | (2 << (2 * left_place)) | (3 << (2 * up_place))


@inline
def first_empty(snake: Snake, ranking: int) -> int:
    """By a table: the processor cannot predict a search, and a wrong guess costs more than the whole move."""
    empty = 0
    for direction in range(4):
        empty |= int(is_empty(snake, snake.head + offset(direction))) << direction
    chosen = int(FIRST_AMONG[unsigned(ranking), unsigned(empty)])
    return snake.heading if chosen == UNDECIDED else chosen


@inline
def _pose_directions(snake: Snake, neural: Neural, inputs: Any) -> int:
    neural.situation = article_situation(snake) if neural.sensors == ARTICLE else 0
    ranking = neural.rankings[neural.situation]
    if ranking != UNKNOWN:
        neural.rankings[neural.situation] = ranking if neural.keeps_answers else UNKNOWN
        return first_empty(snake, ranking)
    if neural.sensors == ARTICLE:
        sense_article(neural.situation, inputs)
    elif neural.sensors == RAYS:
        sense_rays(snake, inputs)
    return UNDECIDED


@inline
def _only_move(snake: Snake, safe: int) -> int:
    """UNDECIDED where there is a choice."""
    return UNDECIDED if safe & (safe - 1) else lowest_bit(safe) if safe else snake.heading


@inline
def _pose_turns(snake: Snake, neural: Neural) -> int:
    if neural.is_scoring:
        neural.is_scoring = 0
        return (snake.heading + neural.best) & 3
    safe = safe_moves(snake)
    direction = _only_move(snake, safe)
    if direction == UNDECIDED:
        neural.is_scoring, neural.unscored = 1, (safe | (safe << 4)) >> ((snake.heading - 1) & 3)  # from the left
    return direction


@inline
def _pose_moves(snake: Snake, neural: Neural, atlas: Atlas, inputs: Any) -> int:
    if not neural.is_scoring:
        safe = safe_moves(snake)
        if _only_move(snake, safe) != UNDECIDED:
            return _only_move(snake, safe)
        neural.unscored, neural.best, neural.best_score = safe, snake.heading, -math.inf
        if neural.sensors != SIGHT:
            sense_position(snake, inputs)
    neural.is_scoring = neural.unscored
    if not neural.unscored:
        return neural.best
    if neural.sensors == SIGHT:
        sense_sight(snake, lowest_bit(neural.unscored), inputs)
    else:
        sense_move(snake, street_map(snake, atlas, neural.page), lowest_bit(neural.unscored), inputs)
    return UNDECIDED


@inline
def pose(snake: Snake, neural: Neural, atlas: Atlas, inputs: Any) -> int:
    """The next move; or UNDECIDED, with a question for the network in `inputs`. A user's sensors write it after."""
    if neural.outputs == SCORE:
        return _pose_moves(snake, neural, atlas, inputs)
    if neural.outputs == TURNS:
        return _pose_turns(snake, neural)
    return _pose_directions(snake, neural, inputs)


@inline
def hear(neural: Neural, neurons: Any, first: int) -> None:
    """Takes the answer, whose outputs start at `first`."""
    if neural.outputs == SCORE:
        is_better = neurons[first] > neural.best_score
        neural.best = lowest_bit(neural.unscored) if is_better else neural.best
        neural.best_score = neurons[first] if is_better else neural.best_score
        neural.unscored &= neural.unscored - 1
    elif neural.outputs == TURNS:
        left = neurons[first] if neural.unscored & 1 else -math.inf
        ahead = neurons[first + 1] if neural.unscored & 2 else -math.inf
        right = neurons[first + 2] if neural.unscored & 4 else -math.inf
        neural.best = int(right > max(left, ahead)) - int(left >= max(ahead, right))
    else:
        neural.rankings[neural.situation] = rank(
            neurons[first], neurons[first + 1], neurons[first + 2], neurons[first + 3]
        )


@inline
def choose_neural(snake: Snake, neural: Neural, atlas: Atlas, brain: Brain, genome: Genome) -> int:
    """The whole dialogue, for one game alone."""
    while True:
        direction = pose(snake, neural, atlas, brain.neurons)
        if direction != UNDECIDED:
            return direction
        hear(neural, brain.neurons, forward(brain, genome))
