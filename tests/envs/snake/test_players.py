import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import article_weights, load_without_numba, results_of

import evo
import evo.players
from envs.snake.game import Game
from envs.snake.players.scripted import SCRIPTS
from envs.snake.positions import Reader
from envs.snake.rules import DIRECTIONS, WON, Board, cell_at, new_snake, safe_moves
from envs.snake.sensors import sense_rays
from envs.snake.sight import SIGHT_INPUTS, WINDOW, sense_sight

START = [(5, 2), (5, 1), (5, 0)]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("simple", {"win_rate": 1, "mean_moves": pytest.approx(958, abs=3)}),
        ("classic", {"mean_score": pytest.approx(34.4, abs=0.4)}),
    ],
)
def test_the_articles_weights_give_its_figures(mode, expected):
    report = evo.evaluate(evo.import_weights(article_weights(mode), mode=mode, out="article.h5"), games=20_000)
    assert {key: report[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("player", "mode", "key", "least", "most"),
    [
        ("snake:dummy", "simple", "mean_moves", 673, 683),
        ("snake:dummy", "classic", "mean_score", 18.6, 20),
        ("snake:star", "simple", "mean_moves", 757, 773),
        ("snake:simple", "simple", "mean_moves", 0, 668),
        ("snake:classic", "classic", "mean_score", 58, 97),
    ],
)
def test_players_reach_their_figures(player, mode, key, least, most):
    assert least <= evo.evaluate(player, mode=mode, games=10_000)[key] <= most


@pytest.mark.parametrize(
    ("player", "wins", "moves"),
    [("snake:star", 1, 1200), ("snake:tree", 1, 990), ("snake:winner", 0.998, 1000), ("snake:sight", 0.96, 1160)],
)
def test_the_strong_players_win_classic_snake(player, wins, moves):
    report = evo.evaluate(player, games=4000)
    assert report["win_rate"] >= wins and report["mean_moves"] <= moves


@pytest.mark.parametrize("size", ["4", "4x10", "6", "8x4", "12x16"])
def test_the_tree_planner_wins_on_other_boards(size):
    assert evo.evaluate("snake:tree", size=size, games=200)["win_rate"] == 1


@pytest.mark.parametrize("player", ["snake:star", "snake:tree"])
def test_a_planner_refuses_an_odd_side(player):
    with pytest.raises(evo.InputError, match="even sides, not 10x7"):
        evo.evaluate(player, size="10x7")


def test_rays_see_the_wall_the_body_and_the_food():
    snake, inputs = Game(Board(), 0).snake, np.zeros(28)
    snake.food = cell_at(2, 5)
    sense_rays(snake, inputs)
    wall, body, food = inputs[:24].reshape(8, 3).T
    assert (1 / wall).round().tolist() == [8, 5, 5, 3, 3, 3, 6, 6]
    assert body.tolist() == [0, 0, 0, 0, 1, 0, 0, 0]
    assert food.tolist() == [0, 0, 0, 0, 0, 0, 0, 1]
    assert inputs[24:].tolist() == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("body", "food", "cause"),
    [
        (START, (5, 1), "food at .* is on the body"),
        (START, (10, 1), "food is off the 10x10 board"),
        ([(5, 0), (5, -1), (5, -2)], (1, 1), "body is off the 10x10 board"),
        ([(5, 2), (5, 1), (4, 0)], (1, 1), "body is broken"),
        ([(5, 2), (5, 1), (5, 2)], (1, 1), "crosses itself"),
        ([(5, 2)], (1, 1), "at least 3 cells"),
        ([5, 2, 1], (1, 1), "pairs of whole numbers"),
        (START, None, "pairs of whole numbers"),
    ],
)
def test_an_impossible_position_is_a_clear_error(body, food, cause):
    with pytest.raises(evo.InputError, match=cause):
        evo.load_agent("snake:winner").act(body=body, food=food)


@pytest.mark.parametrize("player", ["snake:dummy", "snake:star", "snake:tree", "snake:winner", "snake:sight"])
def test_an_agent_answers_any_legal_position(player):
    """Also bodies that ignore the streets, or that have shut themselves in."""
    agent, rng = evo.load_agent(player, size=4), np.random.default_rng(0)
    for _ in range(300):
        body = [tuple(rng.integers(0, 4, 2).tolist())]
        while len(body) < 15 and (len(body) < 3 or rng.random() < 0.93):
            free = [c for c in np.ndindex(4, 4) if c not in body and np.abs(np.subtract(c, body[0])).sum() == 1]
            if not free:
                break
            body.insert(0, free[rng.integers(len(free))])
        assert agent.act(body, next(c for c in np.ndindex(4, 4) if c not in body)) in DIRECTIONS


@pytest.mark.parametrize("player", [*(f"snake:{name}" for name in ("classic", "winner", "sight", *SCRIPTS)), "rays"])
def test_an_export_makes_the_same_moves_as_the_loaded_agent(player, train):
    if player == "rays":
        player = train(settings={"task.sensors": "rays", "network": {"hidden": [7, 5], "output": "sigmoid"}})
    agent, exported = evo.load_agent(player), load_without_numba(evo.export(player, "player.py"))
    game = Game(Board(), seed=5)
    while not game.done:
        body, food = game.position().body.tolist(), game.position().food
        move = agent.act(body, food)
        assert exported["act"](body=body, food=food) == move
        game.step(DIRECTIONS.index(move))
    assert game.snake.status == WON or player not in ("snake:winner", "snake:star", "snake:tree")


@pytest.mark.parametrize("player", ["snake:winner", "snake:sight"])
@pytest.mark.parametrize("size", ["4", "6x8", "98x100", "100"])
def test_no_sensor_reads_outside_its_arrays(size, player):
    """In an export an index past the end is an error; this makes a negative one an error too."""
    exported = load_without_numba(evo.export(player, "player.py", size=size))
    exported["unsigned"] = lambda index: index if index >= 0 else pytest.fail(f"index {index}")
    rows, columns = exported["_player"].board[:2]
    for row in (0, 1, rows - 2, rows - 1):
        for column in (0, 1, columns - 2, columns - 1):
            down, right = (1 if row < 2 else -1), (1 if column < 2 else -1)
            for body in ([(row + n * down, column) for n in range(3)], [(row, column + n * right) for n in range(3)]):
                assert exported["act"](body, (row + down, column + right)) in DIRECTIONS


def test_sight_sees_what_is_round_the_head_after_a_move():
    reader, inputs = Reader(new_snake(Board()), "body"), np.zeros(len(SIGHT_INPUTS))
    reader.read([(1, 8), (2, 8), (2, 7), (1, 7), (0, 7)], food=(5, 9))
    sense_sight(reader.snake, DIRECTIONS.index("up"), inputs)
    seen = dict(zip(SIGHT_INPUTS._fields, inputs, strict=True))

    def plane(name):
        return {cell: seen[f"{name}_{at}"] for at, cell in enumerate(WINDOW) if seen.get(f"{name}_{at}")}

    walls = {(ahead, right) for ahead, right in WINDOW if ahead > 0 or right > 1}
    assert set(plane("taken")) == walls | {(0, -1), (-1, -1), (-2, -1), (-2, 0)}
    assert plane("leaving") == {(0, -1): 1, (-1, -1): pytest.approx(2 / 3)}
    assert plane("runs_ahead") == {(0, -1): -1, (-1, -1): -1} and not plane("runs_right")
    assert [seen[f"food_is_{way}"] for way in ("ahead", "behind", "right", "left")] == [0, 1, 1, 0]
    assert (seen["tail_ahead"], seen["tail_right"]) == (0, -0.5)


@given(st.integers(0, 1000), st.integers(5, 9), st.integers(5, 9))
def test_sight_is_the_same_on_a_turned_board(seed, rows, columns):
    """So it carries no streets and no parity."""
    game, agent = Game(Board(rows, columns), seed), evo.load_agent("snake:sight", size=f"{rows}x{columns}")
    while game.snake.moves < seed % 100 and game.snake.length < 12 and safe_moves(game.snake):
        game.step(agent.choose(game.snake))
    cells = [game.position().food, *game.position().body.tolist()]
    sights = []
    for turn, (food, *body) in enumerate([cells, [(column, rows - 1 - row) for row, column in cells]]):
        reader = Reader(new_snake(Board(columns, rows) if turn else Board(rows, columns)), "body")
        reader.read(body, food)
        sights.append(np.zeros((4, len(SIGHT_INPUTS))))
        for direction in (each for each in range(4) if safe_moves(game.snake) >> each & 1):
            sense_sight(reader.snake, (direction + turn) % 4, sights[-1][direction])
    assert np.array_equal(*sights)


@pytest.mark.parametrize("size", ["10", "7x9"])
def test_the_sighted_agent_plays_the_game_that_is_measured(size):
    """It counts its own hunger."""
    agent = evo.load_agent("snake:sight", size=size)
    settings = {"task.rows": agent.board.rows, "task.columns": agent.board.columns}
    measured = results_of("snake-sight", evo.players.find_player("snake:sight").genomes, [1, 2], settings, testing=True)
    for seed, moves in zip([1, 2], measured["moves"][0], strict=True):
        game = Game(agent.board, seed)
        agent.reset()
        while not game.done:
            game.step(DIRECTIONS.index(agent.act(game.position().body.tolist(), game.position().food)))
        assert game.snake.moves == moves


def test_hunger_cuts_a_training_game_and_a_loss_costs():
    settings = {"task.hunger": 20, "task.loss_penalty": 7}
    circler = np.zeros((1, len(evo.load_agent("snake:sight").genome)))
    trained, tested = (results_of("snake-sight", circler, [3], settings, testing=each) for each in (False, True))
    assert 20 <= trained["moves"] <= 20 * (1 + trained["score"]) and tested["moves"] == 2500
    assert trained["cost"] == trained["moves"] + 60 * (97 - trained["score"]) + 7
