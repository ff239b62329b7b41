"""Evolved players. The network makes every choice; moves that would kill at once are masked."""

import math

from envs.snake.rules import Snake, is_empty, is_safe, offset
from envs.snake.sensors import (
    ARTICLE,
    ARTICLE_SITUATIONS,
    RAYS,
    SENSORS,
    StreetMap,
    article_situation,
    sense_article,
    sense_move,
    sense_rays,
)
from genomes.forward import Genome, forward
from genomes.jit import Record, array, helper, inline, new, unsigned
from genomes.network import Brain, Network

UNKNOWN = 0  # no ranking is all zeros


class Neural(Record):
    sensors: int
    is_stateless: bool
    rankings: list[int] = array(int, ARTICLE_SITUATIONS)  # the article's inputs repeat, so its answers are kept
    streets: StreetMap


def new_neural(sensors: str, network: Network) -> Neural:
    neural = new(Neural)
    neural.sensors = SENSORS.index(sensors)
    neural.is_stateless = network.stateless
    return neural


@inline
def forget(neural: Neural) -> None:
    """To be called when the genome changes."""
    for situation in range(ARTICLE_SITUATIONS):
        neural.rankings[situation] = UNKNOWN


@helper
def _ranking(brain: Brain, genome: Genome) -> int:
    """The four directions from the highest output to the lowest, two bits each."""
    first, ranking = forward(brain, genome), 0
    for direction in range(4):
        place, output = 0, brain.neurons[unsigned(first + direction)]
        for other in range(4):
            rival = brain.neurons[unsigned(first + other)]
            place += rival >= output if other < direction else rival > output
        ranking |= direction << 2 * place
    return ranking


@inline
def _first_empty(snake: Snake, ranking: int) -> int:
    """With no early return: the processor cannot predict one, and a wrong guess costs more than all four tests."""
    empty, chosen = 0, snake.heading
    for direction in range(4):
        empty |= int(is_empty(snake, snake.head + offset(direction))) << direction
    for place in range(3, -1, -1):
        direction = ranking >> 2 * place & 3
        chosen = direction if empty >> direction & 1 else chosen
    return chosen


@inline
def choose_by_article(snake: Snake, neural: Neural, brain: Brain, genome: Genome) -> int:
    situation = unsigned(article_situation(snake))
    if neural.rankings[situation] == UNKNOWN:
        sense_article(snake, brain.neurons)
        neural.rankings[situation] = _ranking(brain, genome)
    return _first_empty(snake, neural.rankings[situation])


@helper
def choose_by_rays(snake: Snake, neural: Neural, brain: Brain, genome: Genome) -> int:
    sense_rays(snake, brain.neurons)
    return _first_empty(snake, _ranking(brain, genome))


@helper
def choose_by_moves(snake: Snake, neural: Neural, brain: Brain, genome: Genome) -> int:
    safe, best, best_score = 0, snake.heading, -math.inf
    for direction in range(4):
        safe |= int(is_safe(snake, snake.head + offset(direction))) << direction
    for direction in range(4):
        if safe == 1 << direction:
            return direction
        if safe >> direction & 1:
            sense_move(snake, neural.streets, direction, brain.neurons)
            score = brain.neurons[forward(brain, genome)]
            if score > best_score:
                best, best_score = direction, score
    return best


@inline
def choose_neural(snake: Snake, neural: Neural, brain: Brain, genome: Genome) -> int:
    if neural.sensors == ARTICLE:
        return choose_by_article(snake, neural, brain, genome)
    if neural.sensors == RAYS:
        return choose_by_rays(snake, neural, brain, genome)
    return choose_by_moves(snake, neural, brain, genome)
