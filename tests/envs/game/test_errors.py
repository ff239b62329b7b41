"""A beginner's mistake gets an error that names the place."""

import re

import pytest
from support import write
from toy_games import Faulty

import evo


@pytest.mark.parametrize(
    ("fault", "cause", "line"),
    [
        (1, "index 2 is out of bounds", "inputs[2 * self.strikes(1)] = 1"),
        (2, "inputs[1] is left unset", "def observe"),
        (3, "inputs[1] is an infinity", "def observe"),
        (4, "index 3 is out of bounds", "self.cells[3 * self.strikes(4)] = 1"),
        (5, "self.spare became a NaN", "self.spare = math.inf * 0"),
        (6, "ZeroDivisionError", "self.score = 1 //"),
        (7, "A loop in Faulty.step never ends", "toy_games.py, line"),
        (8, "ValueError: my own check", "raise ValueError"),
        (9, "has not set self.done in 100,000 steps", "max_steps"),
    ],
)
def test_a_fault_in_one_game_in_many_is_named(fault, cause, line, train):
    with pytest.raises(evo.InputError, match=re.escape(cause)) as raised:
        train(Faulty, {"task.fault": fault, "training.games": 100, "population": 10})
    assert line in str(raised.value)


def config_of(declared="", statement="pass"):
    write(
        "my_game.py",
        f"""
        import collections, random
        import evo

        def helper():
            return collections.Counter("abc")["a"]

        class Mine(evo.Game):
            inputs, outputs, max_steps = 1, 1, 5
            count: int
            limit = 3
            {declared}

            def observe(self, inputs):
                inputs[0] = 1

            def step(self, outputs):
                {statement}
        """,
    )
    return write("run.toml", '[task]\nname = "my_game:Mine"')


@pytest.mark.parametrize(
    ("statement", "cause", "line"),
    [
        ("self.score = helper()", "Counter", 6),
        ("self.speed = 1.0", "self.speed is not a field", 18),
        ("self.score = self.sped", "self.sped is not a field", 18),
        ("self.count = outputs[0] / 2", "self.count is an int, and is given a float", 18),
        ("self.limit -= 1", "self.limit is a constant", 18),
        ("self.score = outputs[0][1]", "getitem", 18),
        ("super().reset()", "Name the base class", 18),
        ("self.score = hieght", "'hieght' is not defined", 18),
        ("import math", "import", 18),
    ],
)
def test_code_that_cannot_be_compiled_gets_its_line_the_reason_and_the_way_out(statement, cause, line, train):
    with pytest.raises(evo.InputError, match=rf"(?is){cause}.*my_game\.py, line {line}: .*compiled = False") as raised:
        train(config_of(statement=statement))
    assert str(raised.value).count("\n") == 2


def test_the_way_out_runs_such_code(train):
    config = config_of("compiled = False; notes: list", "self.notes = [helper()]; self.score += self.notes[0]")
    assert train(config, generations=1).test["mean_score"] == 5


@pytest.mark.parametrize(
    ("declared", "statement", "cause"),
    [
        ("notes: list", "pass", "Mine.notes is declared list"),
        ("inputs = 0", "pass", "whole number above 0"),
        ("seats = 3", "pass", "1 or 2 seats"),
        ("seats = 2", "self.turn = 2", "self.turn must be 0 or 1"),
        ("step: int", "pass", "that name is taken"),
        ("rank_by = 'scroe'", "pass", "Did you mean 'score'"),
        ("cells: evo.array(int, 10**5, 10**5)", "pass", "at most 1,048,576 numbers"),
        ("def reset(): pass", "pass", r"Mine.reset must be a method of \(self\)"),
        ("def __init__(self): pass", "pass", "__init__ cannot be compiled"),
        ("", "self.score += random.random()", r"not reproducible.*self\.random"),
    ],
)
def test_a_mistake_in_the_class_is_named(declared, statement, cause, train):
    with pytest.raises(evo.InputError, match=cause):
        train(config_of(declared, statement))
