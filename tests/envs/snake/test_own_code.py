"""Sensors and fitness of one's own."""

import math
import runpy
from collections import namedtuple

import numpy as np
import pytest
from support import ROOT, assert_same_run, load_without_numba, results_of, run_evo, write

import evo
from envs.snake.game import Game
from envs.snake.own.view import View
from envs.snake.rules import DIRECTIONS, Board
from evo.math import tanh

SCRIPT = runpy.run_path(str(ROOT / "scripts" / "own_snake.py"))
STEPS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])
WEIGHTS = namedtuple("Weights", "near far")(1.5, math.inf)


def offset(snake: "View", turn, scale=WEIGHTS.near):  # a name that an export has too
    down, across = STEPS[(snake.heading + turn) % 4]
    return scale * (snake.food[0] - snake.head[0]) * down + min(WEIGHTS.far, snake.food[1] - snake.head[1]) * across


def turning(snake, inputs):
    for turn in range(3):
        inputs[turn] = tanh(offset(snake, turn - 1))
    inputs[3] = np.sqrt(snake.wait(*snake.segment(1))) + math.hypot(*snake.tail) / snake.rows + snake.is_empty(-9, 500)


TURNING = {"task.sensors": turning, "task.inputs": 4, "task.outputs": 3}


def test_a_copy_of_the_rays_gives_the_same_run(train):
    ours = train(settings={"task.sensors": "Rays"})
    theirs = train(settings={"task.sensors": SCRIPT["rays"], "task.inputs": 28})
    np.testing.assert_equal(*((each.history | {"seconds": 0}, each.champion, each.test) for each in (ours, theirs)))


def test_the_view_says_where_everything_is():
    game = Game(Board(6, 8), 0)
    game.step(DIRECTIONS.index("up"))
    view = View(game.snake)
    assert (view.rows, view.columns, view.length, view.heading) == (6, 8, 3, 3)
    assert (view.head, view.segment(1), view.tail, view.food) == ((2, 2), (3, 2), (3, 1), game.position().food)
    cells = [(2, 2), (3, 1), (3, 0), (6, 0), (0, -70)]
    assert [view.wait(*cell) for cell in cells] == [3, 1, 0, 0, 0]
    kinds = [(view.is_body(*cell), view.is_empty(*cell), view.is_wall(*cell)).index(True) for cell in cells]
    assert kinds == [0, 0, 1, 2, 2]


@pytest.mark.parametrize("network", [{}, {"network.recurrent": True}])
def test_training_an_agent_and_an_export_play_alike(network, train):
    run = train("snake-classic-tuned", TURNING | network)
    agent, exported = evo.load_agent(run), load_without_numba(evo.export(run, "player.py"))
    trained = results_of("snake-classic-tuned", run.champion[None], [1, 2], TURNING | network, testing=True)
    for place, seed in enumerate([1, 2]):
        game = Game(Board(), seed)
        agent.reset(), exported["reset"]()
        while not game.done:
            body, food = game.position().body.tolist(), game.position().food
            move = agent.act(body, food)
            assert exported["act"](body, food) == move
            game.step(DIRECTIONS.index(move))
        assert (game.snake.score, game.snake.moves) == (trained["score"][0, place], trained["moves"][0, place])
    assert trained["score"].min() > 3


def frugal(game):
    return 2**game.score * game.won - game.moves - 0.5 * game.died


def test_a_fitness_ranks_genomes_and_the_score_chooses_the_champion(train):
    settings = {"task.fitness": frugal, "task.mode": "simple"}
    champion = evo.load_agent("snake:simple").genome
    won = results_of("snake-simple-tuned", champion[None], [1], settings)
    assert won["fitness"] == 2.0**97 and won["win_rate"] == 1
    run = train(settings={"task.fitness": frugal}, generations=12)
    assert run.history["elite_moves"][-1] < train(generations=12).history["elite_moves"][-1]
    assert (np.diff(run.history["champion_score"]) >= 0).all()
    assert run.test["mean_score"] == evo.evaluate(run, games=8)["mean_score"]


def test_a_file_of_ones_own_works_from_the_command_line(cli):
    write("my_snake.py", (ROOT / "scripts" / "own_snake.py").read_text())
    write(
        "mine.toml",
        'population = 20\n[task]\nname = "snake"\nsensors = "my_snake:rays"\ninputs = 28\nfitness = "my_snake:fitness"',
    )
    for command in ("train mine.toml --generations 2 --out run.h5", "resume run.h5 --generations 3"):
        assert (result := run_evo(*command.split())).returncode == 0, result.stderr
    assert "snake:dummy" in cli("compare", "run.h5", "snake:dummy", "--games", 4)
    assert "end.png" in cli("watch", "run.h5", "--out", "end.png")
    assert "mine.py" in cli("export", "run.h5", "--out", "mine.py")


def test_processes_give_the_same_run_and_a_local_function_can_be_given_again(train):
    def nearness(snake, inputs):
        inputs[0] = snake.food[0] - snake.head[0]

    settings = {"task.sensors": nearness, "task.inputs": 1, "task.fitness": lambda game: game.score}
    whole, part = train(settings=settings, backend="spawn", workers=2), train(settings=settings, generations=3)
    with pytest.raises(evo.InputError, match="give it again"):
        evo.resume(part.path, generations=6)
    again = {key: value for key, value in settings.items() if callable(value)}
    assert_same_run(whole, evo.resume(part.path, generations=6, settings=again, progress=False))


def unset(snake, inputs):
    inputs[0] = 1


def outside(snake, inputs):
    inputs[:] = 0
    inputs[snake.length - 2] = 1


def misspelt(snake, inputs):
    inputs[:] = snake.haed[0]


def endless(snake, inputs):
    while snake.length:
        inputs[:] = 0


def per_point(game):
    return game.moves / game.score


def silent(game):
    pass


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"task.sensors": unset, "task.inputs": 2}, r"unset went wrong on seed \d+. inputs\[1\] is left unset"),
        ({"task.sensors": outside, "task.inputs": 2}, r"(?s)IndexError.*line \d+: inputs\[snake.length - 2\]"),
        ({"task.sensors": misspelt, "task.inputs": 2}, r"(?s)It has rows, .*head.*line \d+: inputs\[:\] = snake.haed"),
        ({"task.sensors": endless, "task.inputs": 2}, r"A loop in endless never ends"),
        ({"task.sensors": unset}, "Say how many inputs"),
        ({"task.sensors": silent, "task.inputs": 2}, r"function of \(snake, inputs\)"),
        ({"task.sensors": "subprocess:call", "task.inputs": 2}, "not recognisably a sensor function"),
        ({"task.sensors": "ray"}, "Unknown sensors 'ray'"),
        ({"task.inputs": 9}, "the article sensors decide it"),
        ({"task.fitness": per_point}, r"(?s)ZeroDivisionError.*game.moves / game.score"),
        ({"task.fitness": silent}, "must return a finite number"),
        ({"task.fitness": "os:system"}, "not recognisably a fitness function"),
        ({"task.fitness": frugal, "task.miss_penalty": 3}, "task.fitness ranks the genomes"),
    ],
)
def test_a_fault_names_its_place(settings, cause, train):
    with pytest.raises(evo.InputError, match=cause):
        train(settings=settings)
