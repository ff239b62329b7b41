"""Games one at a time, compiled."""

import numpy as np

from envs.snake.players.neural import Neural, choose_neural
from envs.snake.players.scripted import Scripted, choose_scripted
from envs.snake.rules import PLAYING, Snake, start, step
from envs.snake.sensors import Atlas
from genomes.forward import Genome
from genomes.jit import inline, kernel
from genomes.network import Brain

SCORE, MOVES, STATUS = range(3)


@inline
def note_result(snake: Snake, result: np.ndarray) -> None:
    result[SCORE], result[MOVES], result[STATUS] = snake.score, snake.moves, snake.status


@kernel
def advance_neural(snake: Snake, neural: Neural, atlas: Atlas, brain: Brain, genome: Genome, last_move: int) -> None:
    while snake.status == PLAYING and snake.moves < last_move:
        step(snake, choose_neural(snake, neural, atlas, brain, genome))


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
