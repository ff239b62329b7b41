"""Whole games, compiled."""

from typing import NamedTuple

import numpy as np

from envs.snake.players.neural import Neural, choose_neural, forget
from envs.snake.players.scripted import Scripted, choose_scripted
from envs.snake.rules import CUT, PLAYING, TRAIL, WON, Snake, segment, start, step
from genomes.forward import Genome, reset
from genomes.jit import inline, kernel
from genomes.network import Brain

SCORE, MOVES, WIN_RATE = range(3)
FIRST_LOOK = 8  # moves without food after which the search for a cycle starts


class Cuts(NamedTuple):
    """Training's shortcuts. As they stand, there are none."""

    max_moves: int = 0  # in place of the rules' own
    slow_moves: int = 0  # a game is also cut once it is past these moves,
    slow_score: int = 0  # with fewer than these points


@inline
def note_result(snake: Snake, result: np.ndarray) -> None:
    result[SCORE], result[MOVES], result[WIN_RATE] = snake.score, snake.moves, snake.status == WON


@inline
def _repeats(snake: Snake, period: int) -> bool:
    for index in range(snake.length):  # noqa: SIM110 (numba has no generators)
        if segment(snake, index) != segment(snake, index + period):
            return False
    return True


@inline
def _chase_food(snake: Snake, neural: Neural, brain: Brain, genome: Genome, cut: int) -> None:
    """Plays until the next food, the end, or move `cut`.

    A network's move depends on the position alone, so a position seen twice (Brent's method) comes back
    for ever, and the game can skip to its cut. Most moves of a random genome are such repeats.
    """
    score, window = snake.score, FIRST_LOOK
    marked_head, marked_move = 0, snake.moves
    while snake.status == PLAYING and snake.score == score:
        if snake.moves >= cut or (snake.head == marked_head and _repeats(snake, snake.moves - marked_move)):
            snake.moves, snake.status = max(cut, snake.moves), CUT
            return
        if snake.moves - marked_move == window and neural.is_stateless:
            marked_head, marked_move, window = snake.head, snake.moves, min(2 * window, TRAIL // 2)
        step(snake, choose_neural(snake, neural, brain, genome))


@kernel
def play_genomes(
    snake: Snake, neural: Neural, brain: Brain, genomes: np.ndarray, seeds: np.ndarray, cuts: Cuts, results: np.ndarray
) -> None:
    snake.max_moves = cuts.max_moves or snake.max_moves
    slow_cut = min(cuts.slow_moves + 1, snake.max_moves)
    for index in range(len(genomes)):
        forget(neural)
        for game in range(len(seeds)):
            start(snake, seeds[game])
            reset(brain)
            while snake.status == PLAYING:
                cut = slow_cut if snake.score < cuts.slow_score else snake.max_moves
                _chase_food(snake, neural, brain, genomes[index], cut)
            note_result(snake, results[index, game])


@kernel
def advance_neural(snake: Snake, neural: Neural, brain: Brain, genome: Genome, last_move: int) -> None:
    while snake.status == PLAYING and snake.moves < last_move:
        step(snake, choose_neural(snake, neural, brain, genome))


@kernel
def advance_scripted(snake: Snake, scripted: Scripted, last_move: int) -> None:
    while snake.status == PLAYING and snake.moves < last_move:
        step(snake, choose_scripted(snake, scripted))


@kernel
def play_scripted(snake: Snake, scripted: Scripted, seeds: np.ndarray, results: np.ndarray) -> None:
    for game in range(len(seeds)):
        start(snake, seeds[game])
        scripted.plan.walked = scripted.plan.count
        advance_scripted(snake, scripted, snake.max_moves)
        note_result(snake, results[game])
