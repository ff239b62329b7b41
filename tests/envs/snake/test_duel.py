from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import assert_same_run, load_without_numba

import evo
from envs.snake.duel.game import Duel
from envs.snake.duel.rules import new_duelling_snake, start_duel, step_duel
from envs.snake.duel.survey import NEVER, new_survey, note_bodies, take_survey
from envs.snake.game import position_of
from envs.snake.keyboard import Session
from envs.snake.positions import Reader
from envs.snake.rules import DIRECTIONS, DOWN, DRAWN, LEFT, LOST, PLAYING, RIGHT, UP, WON, Board, cell_at, offset

LEFT_SNAKE, RIGHT_SNAKE = [(4, 3), (4, 2), (4, 1)], [(4, 5), (4, 6), (4, 7)]
BELOW = [(5, 6), (5, 5), (5, 4), (5, 3)]  # its tail is under the left snake's head
FAR = (9, 9)


def laid(body, food):
    reader = Reader(new_duelling_snake(Board()), "body")
    reader.read(body, food)
    return reader.snake


@pytest.mark.parametrize(
    ("body", "rival", "food", "moves", "status"),
    [
        (LEFT_SNAKE, RIGHT_SNAKE, FAR, (RIGHT, LEFT), DRAWN),
        (LEFT_SNAKE, RIGHT_SNAKE, (4, 4), (RIGHT, LEFT), DRAWN),
        ([*LEFT_SNAKE, (4, 0)], RIGHT_SNAKE, FAR, (RIGHT, LEFT), WON),
        (LEFT_SNAKE, [(4, 4), *RIGHT_SNAKE], FAR, (RIGHT, LEFT), LOST),  # through each other
        (LEFT_SNAKE, [(4, 4), *RIGHT_SNAKE], FAR, (RIGHT, UP), LOST),  # into its neck
        (LEFT_SNAKE, [(4, 4), *RIGHT_SNAKE], FAR, (UP, LEFT), WON),
        (LEFT_SNAKE, BELOW, FAR, (DOWN, RIGHT), PLAYING),
        (LEFT_SNAKE, BELOW, (5, 7), (DOWN, RIGHT), LOST),  # it eats, so its tail stays
        ([(0, 3), (0, 2), (0, 1)], BELOW, FAR, (UP, RIGHT), LOST),
        ([(0, 3), (0, 2), (0, 1), (0, 0)], [(9, 3), (9, 2), (9, 1)], FAR, (UP, DOWN), WON),
    ],
)
def test_who_wins_a_move(body, rival, food, moves, status):
    first, second = laid(body, food), laid(rival, food)
    step_duel(first, second, *moves)
    assert (first.status, second.status) == (status, {WON: LOST, LOST: WON}.get(status, status))


def test_the_longer_wins_at_the_cut():
    first, second = laid(LEFT_SNAKE, FAR), laid(BELOW, FAR)
    first.moves = second.moves = 498
    step_duel(first, second, UP, RIGHT)
    assert first.status == PLAYING
    step_duel(first, second, UP, RIGHT)
    assert first.status == LOST


@given(st.integers(4, 9), st.integers(4, 9), st.integers(0, 1000))
def test_the_snakes_start_alike_and_never_overlap(rows, columns, seed):
    size = f"{rows}x{columns}"
    agent, duel = evo.load_agent("duel:careful", size=size), Duel(evo.load_agent("duel:careful", size=size), seed)
    assert np.array_equal(duel.position().rival, [rows - 1, columns - 1] - duel.position().body)
    while not duel.done:
        position = duel.position()
        cells = [*map(tuple, position.body), *map(tuple, position.rival), position.food]
        assert len(set(cells)) == len(cells) and len(position.body) == 3 + position.score
        duel.step(agent.choose(duel.snake, duel.rival))


def steps_from(start, taken, board):
    steps, frontier = {start: 1}, [start]
    for cell in frontier:
        for near in (cell + offset(direction) for direction in range(4)):
            if near in board and near not in taken and near not in steps:
                steps[near] = steps[cell] + 1
                frontier.append(near)
    return steps


@pytest.mark.filterwarnings("ignore:overflow")  # the food's random bits wrap round, here as Python
@given(st.integers(4, 14), st.sampled_from([4, 7, 10, 20, 30, 31, 60]), st.integers(0, 1000))
def test_a_survey_agrees_with_a_plain_search(rows, columns, seed):
    board, dummy = Board(rows, columns), evo.load_agent("duel:dummy", size=f"{rows}x{columns}")
    snake, rival = new_duelling_snake(board), new_duelling_snake(board)
    start_duel(snake, rival, seed)
    for _ in range(seed % 40):
        before = [np.array(each)[()] for each in (snake, rival)]
        step_duel(snake, rival, dummy.choose(snake, rival), dummy.choose(rival, snake))
        if snake.status != PLAYING:
            snake, rival = before
            break
    cells = {cell_at(*place) for place in np.ndindex(rows, columns)}
    taken = {cell_at(*place) for each in (snake, rival) for place in position_of(each).body[:-1]}
    survey, options = new_survey(board), [{each.head + offset(way) for way in range(4)} for each in (snake, rival)]
    note_bodies(survey, snake, rival)
    for cell in options[0] & cells - taken:
        for reply in options[1] & cells - taken - {cell}:
            take_survey(survey, snake, rival, cell, reply, 1)
            ours, theirs = (steps_from(start, taken | {cell, reply}, cells) for start in (cell, reply))
            for flood, own, other in ((survey.ours, ours, theirs), (survey.theirs, theirs, ours)):
                assert (flood.room, flood.to_food) == (len(own), own.get(snake.food, NEVER))
                assert flood.territory == sum(steps < other.get(each, NEVER) for each, steps in own.items())


@pytest.mark.parametrize(
    ("player", "opponent", "least"),
    [("careful", "dummy", 0.85), ("champion", "dummy", 0.95), ("champion", "careful", 0.7)],
)
def test_players_reach_their_figures(player, opponent, least):
    assert evo.evaluate(f"duel:{player}", opponent=opponent, games=6000)["win_rate"] >= least


def test_a_player_against_itself_wins_half():
    assert evo.evaluate("duel:careful", opponent="duel:careful", games=100, size="7x9")["win_rate"] == 0.5


@pytest.mark.parametrize("kind", [{}, {"algorithm.name": "neat", "network.recurrent": True}])
def test_self_play_resumes_exactly(kind, train):
    settings = kind | {"population": 8, "training.games": 2, "task.rows": 6, "task.columns": 6}
    whole, part = train("snake-duel", settings, workers=1), train("snake-duel", settings, generations=3)
    assert_same_run(whole, evo.resume(part, generations=6, progress=False))
    assert len(whole.state["league"]) and "mean_champions_win_rate" in whole.history


@pytest.mark.parametrize("player", ["duel:dummy", "duel:careful", "duel:champion"])
def test_an_export_makes_the_moves_of_the_game(player):
    exported, agent = load_without_numba(evo.export(player, "player.py")), evo.load_agent(player)
    duel = Duel(evo.load_agent("duel:careful"), 3)
    while not duel.done:
        position, move = duel.position(), agent.choose(duel.snake, duel.rival)
        seen = position.body.tolist(), position.food, position.rival.tolist()
        assert exported["act"](*seen) == agent.act(*seen) == DIRECTIONS[move]
        duel.step(move)


def test_a_duel_is_drawn_and_can_be_played_by_hand(cli):
    assert Image.open(evo.watch("duel:careful", opponent="dummy", out="duel.gif")).n_frames > 3
    session = Session(partial(Duel, evo.load_agent("duel:careful")), seed=1)
    session.steer(DOWN)
    for _ in range(9):
        session.tick()
    screen = "".join(text for _, text in session.screen())
    assert "##" in screen and "@@" in screen and "lost" in screen
    assert "plays Snake, not Snake's duel" in cli("play", "--opponent", "snake:tree", fails=True)
    assert "--mode does not apply" in cli("play", "--opponent", "careful", "--mode", "simple", fails=True)


@pytest.mark.parametrize(
    ("use", "cause"),
    [
        (lambda: evo.load_agent("duel:dummy").act(LEFT_SNAKE, FAR, LEFT_SNAKE), "share a cell"),
        (lambda: evo.load_agent("duel:dummy").act(LEFT_SNAKE, (4, 6), RIGHT_SNAKE), "is on the rival"),
        (lambda: evo.evaluate("duel:dummy", size=61), "4 to 60 cells"),
        (lambda: evo.evaluate("duel:careful,x=1"), "take no settings"),
    ],
)
def test_what_cannot_be_played_is_refused(use, cause):
    with pytest.raises(evo.InputError, match=cause):
        use()
