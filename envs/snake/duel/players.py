"""The duel's players: two bots, and networks. Each gives a worth to every move that does not kill at once."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from envs.snake.duel.rules import open_moves
from envs.snake.duel.sensors import sense_duel
from envs.snake.duel.survey import NEVER, Survey, new_survey, note_bodies, take_survey
from envs.snake.players.dummy import choose_greedily
from envs.snake.rules import Board, Snake, offset
from envs.snake.streets import manhattan
from genomes.forward import Genome, forward, new_brain
from genomes.jit import helper, kernel, lowest_bit, reals
from genomes.network import Brain, Network

STYLES = ("dummy", "careful", "evolved")
GREEDY, CAREFUL, EVOLVED = range(len(STYLES))
# Each of the careful bot's concerns outweighs all that follow it.
FOR_ROOM, FOR_NO_COLLISION, FOR_FOOD, FOR_A_STEP = 1 << 36, 1 << 35, 1 << 34, 1 << 12


class Duellist(NamedTuple):
    style: int
    survey: Survey
    brain: Brain  # a bot has one that it never runs, so that all players are of one type
    genome: Genome
    chosen: Any  # room for the neurons at the move that it chose, where it is watched


def new_duellist(board: Board, style: str, network: Network, genome: Sequence[float]) -> Duellist:
    genes, nothing = reals(genome, network.precision), reals([], network.precision)
    return Duellist(STYLES.index(style), new_survey(board), new_brain(network), genes, nothing)


@helper
def _careful_worth(snake: Snake, rival: Snake, survey: Survey, cell: int) -> int:
    take_survey(survey, snake, rival, cell, rival.head, 1)
    ours = survey.ours
    can_feed = ours.to_food < survey.theirs.to_food and ours.territory >= snake.length  # or it could be shut in there
    may_collide = manhattan(cell, rival.head) == 1 and snake.length <= rival.length
    return (
        FOR_ROOM * min(ours.room, snake.length)
        + FOR_NO_COLLISION * int(not may_collide)
        + (FOR_FOOD + FOR_A_STEP * (NEVER - ours.to_food)) * int(can_feed)
        + ours.territory
    )


@helper
def _worth(player: Duellist, snake: Snake, rival: Snake, cell: int) -> float:
    if player.style == CAREFUL:
        return float(_careful_worth(snake, rival, player.survey, cell))
    sense_duel(snake, rival, player.survey, cell, player.brain.neurons)
    return float(player.brain.neurons[forward(player.brain, player.genome)])


@kernel
def choose_in_duel(player: Duellist, snake: Snake, rival: Snake) -> int:
    moves = open_moves(snake, rival)
    if player.style == GREEDY or not moves & (moves - 1):  # or there is no choice
        return choose_greedily(snake, moves)
    note_bodies(player.survey, snake, rival)
    best, best_worth = snake.heading, -math.inf
    while moves:
        direction = lowest_bit(moves)
        worth = _worth(player, snake, rival, snake.head + offset(direction))
        if worth > best_worth:
            best, best_worth = direction, worth
            for neuron in range(len(player.chosen)):
                player.chosen[neuron] = player.brain.neurons[neuron]
        moves &= moves - 1
    return best
