"""Whole games, compiled."""

from collections.abc import Callable

import numpy as np

from envs.snake.players.neural import Neural, choose_by_article, choose_by_moves, choose_by_rays, forget
from envs.snake.players.scripted import Scripted, choose_scripted
from envs.snake.rules import CUT, PLAYING, TRAIL, WON, Snake, segment, start, step
from envs.snake.sensors import ARTICLE, RAYS
from genomes.forward import Genome
from genomes.jit import inline, kernel
from genomes.network import Brain

METRICS = ("score", "moves", "win_rate")
SCORE, MOVES, WIN_RATE = range(len(METRICS))
FIRST_LOOK = 8  # moves without food after which the search for a cycle starts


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
def _chase_food(
    snake: Snake, choose: Callable[..., int], neural: Neural, brain: Brain, genome: Genome, cut: int
) -> None:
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
        if snake.moves - marked_move == window:
            marked_head, marked_move, window = snake.head, snake.moves, min(2 * window, TRAIL // 2)
        step(snake, choose(snake, neural, brain, genome))


@inline
def _play(
    snake: Snake, choose: Callable[..., int], neural: Neural, brain: Brain, genome: Genome, slow_cut: tuple[int, int]
) -> None:
    slow_moves, slow_score = slow_cut
    while snake.status == PLAYING:
        cut = min(slow_moves + 1, snake.max_moves) if snake.score < slow_score else snake.max_moves
        _chase_food(snake, choose, neural, brain, genome, cut)


@kernel
def play_genomes(
    snake: Snake,
    neural: Neural,
    brain: Brain,
    genomes: np.ndarray,
    seeds: np.ndarray,
    slow_cut: tuple[int, int],
    results: np.ndarray,
) -> None:
    """A game is cut once it is past `slow_cut[0]` moves with fewer than `slow_cut[1]` points."""
    for index in range(len(genomes)):
        forget(neural)
        for game in range(len(seeds)):
            start(snake, seeds[game])
            if neural.sensors == ARTICLE:
                _play(snake, choose_by_article, neural, brain, genomes[index], slow_cut)
            elif neural.sensors == RAYS:
                _play(snake, choose_by_rays, neural, brain, genomes[index], slow_cut)
            else:
                _play(snake, choose_by_moves, neural, brain, genomes[index], slow_cut)
            note_result(snake, results[index, game])


@kernel
def play_scripted(snake: Snake, scripted: Scripted, seeds: np.ndarray, results: np.ndarray) -> None:
    for game in range(len(seeds)):
        start(snake, seeds[game])
        scripted.plan.walked = scripted.plan.count
        while snake.status == PLAYING:
            step(snake, choose_scripted(snake, scripted))
        note_result(snake, results[game])
