"""A league that hunts for weaknesses, and `task.opponents`."""

import re
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import TINY_CRAWL, assert_same_run, compiles_crawl, write
from toy_games import Nim
from toy_tasks import ENDS, add

import evo
from envs.crawl import stand_in
from envs.league import League
from envs.players import AgentFile, Bot, StandIn
from evo.seeds import TRAINING, game_seeds

SEEDS = game_seeds(0, TRAINING, 2000)
BOTS = [Bot("game", name) for name in "abc"]
SCOUTING = {"training.focus": 0.8, "training.exploit_every": 2, "training.exploit_for": 2, "validation.every": 2}
SHORT_GAMES = {"episodeSteps": 50}
FEW_GAMES = {key: value for key, value in TINY_CRAWL.items() if key != "task.drawn"} | {"task.games": {}}


def shares(league):
    met = Counter(league.deal(SEEDS).opponent.ravel())
    return {player: count / len(SEEDS) for player, count in met.items()}


def test_members_are_met_by_their_odds_in_training_and_evenly_in_validation():
    league = League({"bots": BOTS}, has_champions=False, odds={"bots": np.array([0.1, 0.2, 0.7])})
    assert [shares(league)[bot] for bot in BOTS] == pytest.approx([0.1, 0.2, 0.7], abs=0.01)
    assert [shares(league.for_testing())[bot] for bot in BOTS] == pytest.approx([1 / 3] * 3, abs=0.01)


def test_exploiters_get_half_of_the_games_against_champions():
    *champions, exploiter = (evo.with_genome("snake-classic", np.full(64, number)) for number in range(4))
    assert shares(League(champions=tuple(champions), exploiters=(exploiter,)))[exploiter] == pytest.approx(
        0.5, abs=0.02
    )


def test_a_file_plays_its_share_of_games_and_all_that_are_reported():
    file = AgentFile("main.py", "game", Path("main.py"))
    league = League({"rivals": [file]}, games={"rivals": 5}, has_champions=False)
    league = replace(league, stand_ins=(StandIn(file, BOTS[0], 0.9, share=0.02),))
    assert shares(league) == pytest.approx({file: 0.1, BOTS[0]: 4.9}, abs=0.02)
    assert shares(league.for_reporting()) == {file: 1}


def test_a_league_learns_whom_the_champion_loses_to_and_resumes_exactly(train):
    settings = SCOUTING | {"population": 10, "task.opponents": ["league", "random", "perfect"]}
    whole, part = train(Nim, settings, generations=6, workers=2), train(Nim, settings, generations=3, workers=1)
    assert_same_run(whole, evo.resume(part, generations=6, progress=False))
    to_random, to_perfect = whole.state["league.losses.opponents"]
    assert to_random < to_perfect
    assert len(whole.state["league.exploiters"]) == 3


def test_an_exploiter_beats_the_champion_that_it_was_evolved_against(train):
    settings = {"population": 4, "algorithm.name": "es", "training.exploit_every": 1, "training.exploit_for": 150}
    run = train(Nim, settings | {"training.games": 8, "validation.games": 64}, generations=1)
    exploiter = evo.with_genome(run, run.state["league.exploiters"][0])
    assert evo.evaluate(exploiter, opponent=run, games=400)["win_rate"] > 0.6


def test_named_opponents_take_the_place_of_the_league(train):
    rival = train(Nim, generations=1)
    run = train(Nim, {"task.opponents": [rival.path, "perfect"]}, generations=2)
    assert [name for name in run.validation if name.endswith("_win_rate")] == ["opponents_win_rate"]
    assert "league" not in run.state
    assert evo.evaluate(run, opponent=rival, games=10)["games"] == 10


def test_a_checkpoint_as_opponent_is_found_from_another_folder_and_refused_once_changed(train, monkeypatch):
    small = {"population": 6, "training.games": 1, "task.rows": 5, "task.columns": 6}
    train("snake-duel", small, generations=1, out="rival.h5")
    settings = small | {"task.opponents": "rival.h5"}
    whole, part = (train("snake-duel", settings, generations=count) for count in (2, 1))
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert_same_run(whole, evo.resume(part, generations=2, progress=False))
    train("snake-duel", small, generations=1, seed=1, out="../rival.h5", force=True)
    with pytest.raises(evo.InputError, match=r"rival\.h5 has changed"):
        evo.resume(part, generations=3, progress=False)
    assert evo.resume(part, generations=3, settings={"task.opponents": ["../rival.h5"]}, progress=False).generation == 3


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        (add, ENDS | {"task.opponents": ["random"]}, "has one seat"),
        ("snake-classic", {"training.focus": 0.5}, "no opponent"),
        ("snake-classic", {"training.exploit_every": 5}, "no opponent"),
        ("snake-duel", {"training.focus": 0.5}, "no choice of opponents"),
        ("snake-duel", {"training.exploit_for": 5}, "exploit_every is 0"),
        ("snake-duel", {"task.opponents": ["careful"], "training.league": 3}, 'leaves out "league"'),
        ("snake-duel", {"task.opponents": []}, "task.opponents"),
        ("snake-duel", {"task.opponents": ["snake:tree"]}, "plays Snake, not"),
        ("snake-duel", {"task.opponents": ["carefull"]}, "Unknown player"),
        ("crawl", {"task.opponents": ["hunter"], "task.drawn": 4}, 'leaves out "league"'),
        ("crawl", {"task.file_share": 0.5}, "names no agent file"),
        ("crawl", {"task.opponents": ["absent.py"]}, "no agent file at"),
        ("crawl", {"task.instincts": True, "start_from": "crawl:champion"}, "start_from"),
    ],
)
def test_a_setting_of_the_league_takes_effect_or_is_refused(source, settings, cause, train):
    with pytest.raises(evo.InputError, match=cause):
        train(source, settings)


@compiles_crawl
class TestAgentFiles:
    SETTINGS = FEW_GAMES | {"population": 2, "training.games": 1, "task.file_share": 0.3, "task.official": SHORT_GAMES}

    def test_a_run_against_a_file_finds_its_stand_in_and_resumes_exactly_for_its_own_user(self, train, monkeypatch):
        monkeypatch.setattr(stand_in, "SEEDS", stand_in.SEEDS[:3])
        evo.export("crawl:farmer,scouts=2", "main.py")
        settings = self.SETTINGS | {"task.opponents": ["main.py", "farmer"]}
        whole, part = train("crawl", settings, generations=2, workers=2), train("crawl", settings, generations=1)
        theirs = shutil.copy(part.path, "theirs.h5")
        assert_same_run(whole, evo.resume(part, generations=2, workers=1, progress=False))
        assert re.search(r"went to crawl:\w+,\S+, which gives 100% of the same orders", whole.notes[0])
        monkeypatch.setenv("XDG_DATA_HOME", str(Path("another user").absolute()))
        with pytest.raises(evo.InputError, match="have not trained with, so it is not run"):
            evo.resume(theirs, generations=2, progress=False)

    def test_a_file_that_crashes_is_refused(self, train):
        write("main.py", "def agent(observation, configuration):\n    return 1 / 0\n")
        with pytest.raises(evo.InputError, match=r"main\.py fails in a trial game \(crashes\)"):
            train("crawl", self.SETTINGS | {"task.opponents": "main.py"})
