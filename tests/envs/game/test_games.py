"""An evo.Game has all that a built-in game has."""

import json
import re
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image
from support import ROOT, assert_same_run, load_without_numba, results_of, run_evo, write
from toy_games import Kitchen, Nim

import evo
from envs.code.freezing import Freezer
from evo.seeds import FRESH, game_seeds


@pytest.mark.parametrize(
    ("game", "settings", "seeds"),
    [
        (Kitchen, {}, 1),
        (Kitchen, {"task.drift": 0.5, "task.lucky": False}, 21),
        (Kitchen, {"network.hidden": [31, 17]}, 19),
        (Kitchen, {"network.recurrent": True}, 5),
        (Kitchen, {"algorithm.name": "neat"}, 3),
        (Nim, {"task.again": 0.4, "network.recurrent": True}, 9),
    ],
)
def test_lanes_give_the_results_of_the_class_played_as_python(game, settings, seeds):
    network = next(iter(evo.players.run_like(game, settings).networks.values()))
    genomes = network.random_genomes(7, np.random.default_rng(0))
    compiled, python = (
        results_of(game, genomes, range(1, seeds + 1), settings | {"task.compiled": each}) for each in (True, False)
    )
    np.testing.assert_equal(compiled, python)
    assert np.ptp(compiled["score"]) > 0


def test_a_game_is_learnt_resumed_measured_watched_and_exported(train):
    run, part = train(Kitchen, generations=12), train(Kitchen, generations=5, workers=1)
    assert_same_run(run, evo.resume(part.path, generations=12, backend="spawn", progress=False))
    assert run.history["elite_score"][-1] > run.history["mean_score"][0] + 10 and "mean_coins" in run.test
    assert evo.compare([run, "homing", "random"])["differences"][1]["mean_score"] < -10
    with Image.open(evo.watch(run, out="game.gif", seed=1)) as gif:
        assert gif.n_frames == 41
    seed = int(game_seeds(0, FRESH, 1)[0])
    for act in (evo.load_agent(run), load_without_numba(evo.export(run, "agent.py"))["act"]):
        environment, total, is_over = Kitchen.environment(), 0, False
        observation, _ = environment.reset(seed=seed)
        while not is_over:
            observation, reward, *ends, _ = environment.step(act(observation))
            total, is_over = total + reward, any(ends)
        assert total == pytest.approx(evo.evaluate(run, games=1)["mean_score"], abs=1e-9)


@pytest.mark.filterwarnings("ignore:.*(Box|spec)")
@pytest.mark.parametrize("game", [Kitchen, Nim])
def test_a_game_passes_gymnasiums_checker(game):
    check_env(game.environment(render_mode="rgb_array"))


def test_a_setting_takes_effect_or_is_refused(train):
    assert train(Kitchen, {"task.max_steps": 7}, generations=1).test["max_moves"] == 7
    assert_same_run(train(Kitchen(drift=0.4)), train(Kitchen, {"task.drift": 0.4}))
    for settings, cause in (
        ({"task.drfit": 1}, "Did you mean 'task.drift'"),
        ({"task.lives": 1.5}, "task.lives = 1.5"),
    ):
        with pytest.raises(evo.InputError, match=cause):
            train(Kitchen, settings)


def test_genomes_are_ranked_by_one_figure_and_the_champion_is_chosen_by_another(train):
    run = train(Kitchen, {"task.rank_by": "Coins", "task.choose_by": {"score": -1}}, generations=8)
    *_, coins = run.population["means"].T
    assert (np.diff(coins) <= 0).all() and (np.diff(run.hall_of_fame["means"][:, 0]) > 0).all()
    assert (np.diff(run.history["champion_score"]) <= 0).all()


def test_two_seats_learn_by_self_play_and_meet_bots_and_checkpoints(train, cli):
    run, first = train(Nim, generations=9), train(Nim, generations=2)
    assert_same_run(run, evo.resume(first.path, generations=9, progress=False))
    assert {"champion_perfect_win_rate", "champion_champions_win_rate"} <= set(run.history)
    assert evo.evaluate(run)["win_rate"] > 0.8 and evo.evaluate(run, opponent="Perfect")["win_rate"] == 0.5
    weak = evo.with_genome(run, 0 * run.champion)
    assert evo.evaluate(run, opponent=weak)["win_rate"] == 1 - evo.evaluate(weak, opponent=run)["win_rate"] > 0.7
    assert sum(json.loads(cli("eval", run.path, "--opponent", first.path, "--json"))["results"].values()) == 1000
    assert "Did you mean 'perfect'" in cli("watch", run.path, "--opponent", "perfct", fails=True)


CELL = """
import evo

BONUS = 1

def worth():
    return BONUS

class Count(evo.Game):
    inputs, outputs, max_steps = 1, 1, 3
    extra = 0

    def observe(self, inputs):
        inputs[0] = 1

    def step(self, outputs):
        self.score += worth() + self.extra
"""
REPORT = "print(evo.train(Count, generations=1, force=True, progress=False).test['mean_score'])\n"


def test_no_edit_in_a_notebook_leaves_stale_code():
    edits = ["", "BONUS = 2", "def worth(): return 5", "Count.extra = 1", "Count.max_steps = 10"]
    program = (
        CELL + "".join(f"{edit}\n{REPORT}" for edit in edits) + "print(evo.evaluate('checkpoints/Count.h5')['games'])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        *("3.0", "6.0", "15.0", "18.0", "60.0", "1000")
    ]


def test_nor_does_an_edit_of_a_module_that_the_game_imports(monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    write("my_game.py", CELL.replace("return BONUS", "return tables.BONUS").replace("BONUS = 1", "import tables"))
    write("run.toml", 'generations = 1\n[task]\nname = "my_game:Count"')
    for bonus in (1, 2):
        write("tables.py", f"BONUS = {bonus}")
        report = json.loads(run_evo("train", "run.toml", "--force", "--json").stdout)
        assert report["champion"]["test"]["mean_score"] == 3 * bonus


@pytest.mark.parametrize(
    ("name", "settings", "figure", "least"),
    [
        ("car:Car", {"generations": 10}, "mean_score", 1),
        (
            "tic_tac_toe:TicTacToe",
            {"generations": 60, "algorithm.name": "es", "training.games": 16},
            "random_win_rate",
            0.75,
        ),
    ],
)
def test_the_scripts_games_are_learnt_and_drawn(name, settings, figure, least, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    run = evo.train(name, settings=settings, progress=False)
    assert run.test[figure] >= least and evo.watch(run, out="end.png").exists()
    assert Path("end.png").stat().st_size > 1000


def test_the_tutorials_bird_learns_to_fly():
    write("flappy.py", re.search(r"(?s)# flappy.py\n(.*?)```", (ROOT / "docs" / "tutorial.md").read_text())[1])
    assert evo.train("flappy:Flappy", progress=False).test["mean_score"] >= 950


def test_a_table_within_a_named_tuple_is_part_of_a_games_hash():
    track = namedtuple("Track", "walls")(np.zeros(5000))
    before, after = Freezer(None), Freezer(None)
    before.freeze(track, [])
    track.walls[2500] = 1
    after.freeze(track, [])
    assert before.digest != after.digest
