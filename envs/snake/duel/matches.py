"""Duels, compiled."""

import numpy as np

from envs.snake.duel.players import Duellist, choose_in_duel
from envs.snake.duel.rules import start_duel, step_duel
from envs.snake.rules import PLAYING, Snake
from genomes.jit import kernel

POINTS, RIVALS_POINTS, MOVES, STATUS = range(4)


@kernel
def play_duels(
    player: Duellist,
    rival: Duellist,
    snakes: tuple[Snake, Snake],
    seeds: np.ndarray,
    seats: np.ndarray,
    ends: np.ndarray,
) -> None:
    """Fills a row of `ends` for each game."""
    for game in range(len(seeds)):
        ours, theirs, end = snakes[seats[game]], snakes[1 - seats[game]], ends[game]
        start_duel(snakes[0], snakes[1], seeds[game])
        player.brain.neurons[:] = 0.0
        rival.brain.neurons[:] = 0.0
        while ours.status == PLAYING:
            step_duel(ours, theirs, choose_in_duel(player, ours, theirs), choose_in_duel(rival, theirs, ours))
        end[POINTS], end[RIVALS_POINTS], end[MOVES], end[STATUS] = ours.score, theirs.score, ours.moves, ours.status
