from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import results_of

from envs.snake.agent import NeuralAgent
from envs.snake.game import Game
from envs.snake.rules import DEAD, DIRECTIONS, DOWN, LEFT, RIGHT, UP, WON, Board, cell_at
from evo.configuring import set_up

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
boards = st.builds(Board, st.integers(4, 7), st.integers(4, 9), st.booleans())


def body_of(game):
    return [tuple(cell) for cell in game.position().body.tolist()]


def test_the_snake_starts_on_the_middle_row_heading_right():
    game = Game(Board(7, 9), seed=0)
    assert (body_of(game), game.snake.heading) == ([(3, 2), (3, 1), (3, 0)], RIGHT)


@given(boards, st.integers(0, 10**6), st.lists(st.integers(0, 3), min_size=60, max_size=60))
def test_every_move_follows_the_written_rules(board, seed, directions):
    game, heading = Game(board, seed), RIGHT
    for direction in directions:
        body, before = body_of(game), game.position()
        assert before.food not in body
        heading = heading if direction == (heading + 2) % 4 else direction
        head = body[0][0] + STEPS[heading][0], body[0][1] + STEPS[heading][1]
        game.step(direction)
        if head in body[:-1] or not (0 <= head[0] < board.rows and 0 <= head[1] < board.columns):
            assert game.snake.status == DEAD
            return
        eats = head == before.food
        assert body_of(game) == [head, *(body if eats and board.grows else body[:-1])]
        assert (game.snake.score, game.snake.moves) == (before.score + eats, before.moves + 1)


def test_the_cell_that_the_tail_leaves_may_be_entered():
    game = Game(Board(), seed=0)
    game.snake.food = cell_at(5, 3)
    game.step(RIGHT)
    game.snake.food = cell_at(0, 9)
    for direction in (DOWN, LEFT, UP, RIGHT) * 3:
        game.step(direction)
    assert not game.done and game.snake.length == 4


def test_food_is_uniform_over_the_free_cells():
    counts = Counter(Game(Board(4, 5), seed).position().food for seed in range(3400))
    assert len(counts) == 17
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 39  # chi-squared, 16 degrees, p = 0.001


@pytest.mark.parametrize(("board", "cap"), [(Board(), 2500), (Board(4, 4), 400), (Board(20, 20), 40_000)])
def test_the_cap_on_moves_grows_with_the_board(board, cap):
    assert Game(board, 0).snake.max_moves == cap


@pytest.mark.parametrize("sensors", ["article", "rays", "moves"])
@pytest.mark.parametrize("mode", ["simple", "classic"])
def test_training_gives_the_result_of_playing_every_move(sensors, mode):
    """Training remembers answers and skips cycles; an agent given one position at a time does neither."""
    task = dict(mode=mode, rows=4, columns=6, sensors=sensors, slow_moves=60, slow_score=3, max_moves=150)
    settings = {"task": {"name": "snake", **task}, "network": {"hidden": [5], "activation": "relu"}}
    play = set_up("snake-classic", settings).play
    network = play.networks["policy"]
    genomes = np.random.default_rng(1).normal(size=(37, network.genes))
    results = np.stack(list(results_of("snake-classic", genomes, [3, 4], settings).values()), axis=-1)
    for genome, (_, result) in zip(genomes, results, strict=True):
        game, agent = Game(play.board, 4), NeuralAgent(play.board, sensors, network, genome)
        while not (game.done or game.snake.moves == 150 or (game.snake.moves > 60 and game.snake.score < 3)):
            game.step(DIRECTIONS.index(agent.act(body_of(game), game.position().food)))
        assert result.tolist() == [game.snake.score, game.snake.moves, game.snake.status == WON]
    assert len(set(results[..., 1].ravel())) > 1
