"""Earlier champions, and runs that are changed as they go."""

import shutil
from functools import partial

import numpy as np
import pytest
from deap import tools
from support import ROOT, assert_same_run, results_of
from toy_games import Nim

import evo
from evo.players import find_player
from evo.seeds import VALIDATION, game_seeds
from evo.storage import reigns

resume = partial(evo.resume, progress=False)


def test_an_earlier_champion_is_that_of_the_run_stopped_there(train, cli):
    whole = train(generations=14, out="run.h5")
    for generation in (1, 4, 8, 12, 14):
        stopped = train(generations=generation)
        assert np.array_equal(evo.load_agent(f"run.h5@{generation}").genome, stopped.champion)
        assert evo.evaluate(whole.at(generation), games=8)["mean_moves"] == stopped.test["mean_moves"]
    assert len(whole.champions["genomes"]) > 1
    assert "run.h5@4" in cli("compare", "run.h5@4", "run.h5", "--games", 4)
    assert train(settings={"start_from": "run.h5@1"}).state["origin"].tolist() == whole.at(1).genome.tolist()


def test_the_champions_stay_within_their_size_and_none_is_mistaken_for_another(monkeypatch):
    monkeypatch.setattr(reigns, "MOST_BYTES", 12 * 8)
    kept = reigns.Reigns({})
    for generation in range(1, 1001):
        kept.record(generation, np.array([generation // 10], float))
        kept = reigns.Reigns(kept.arrays())
    found = {generation: each[0] for generation in range(1, 1001) if (each := kept.after(generation)) is not None}
    assert len(kept.genomes) == 12 and {1, 1000} <= found.keys()
    assert all(champion == generation // 10 for generation, champion in found.items())
    assert all(any(low <= generation < 3 * low for generation in found) for low in (10, 30, 100, 300))


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("run.h5@7", "has 6 generations"),
        ("run.h5@0", "counted from 1"),
        ("run.h5@last", "such as run.h5@50"),
        ("snake:winner@5", "did not keep its earlier champions"),
        ("snake:tree@5", "a run and a generation"),
        ("old.h5@1", "did not keep its champion of generation 1. The nearest is"),
    ],
)
def test_a_champion_that_was_not_kept_is_refused(player, cause, train):
    train(out="run.h5")
    old = evo.load_run(shutil.copy(ROOT / "tests/fixtures/format-2/snake-genetic.h5", "old.h5"))
    resume(old, generations=old.generation + 2)
    with pytest.raises(evo.InputError, match=cause):
        find_player(player)


@pytest.mark.parametrize("population", [20, 150])
@pytest.mark.parametrize("algorithm", ["genetic", "cma", "es", "neat"])
def test_a_change_keeps_the_run_and_the_run_still_resumes_exactly(algorithm, population, train):
    changes = {"population": population, "training.games": 3, "algorithm.sigma": 0.25}
    first, second = (train("snake-classic-tuned", {"algorithm.name": algorithm}) for _ in range(2))
    whole = resume(first, generations=11, settings=changes)
    resume(second, generations=8, settings=changes)
    assert_same_run(whole, resume(second, generations=11, settings=changes))  # said again, it is no change
    assert all(np.array_equal(whole.history[name][:6], values) for name, values in first.history.items())
    assert np.diff(whole.history["games"])[-1] == 3 * population == 3 * len(whole.population["genomes"])
    (change,) = evo.load_run(whole.path).changes
    assert change["generation"] == 6 and change["settings"]["population"] == [60, population]
    if "sigma" in whole.history:
        assert whole.history["sigma"][6] == pytest.approx(0.25, rel=0.25)


def test_a_grown_population_is_bred_from_the_old_one(train):
    run, seen = train(), []
    resume(run, generations=7, settings={"population": 120}, callback=lambda each: seen.append(each.genomes))
    assert all(elite.tolist() in seen[0].tolist() for elite in run.population["genomes"][:12])


def test_the_champion_is_validated_again_on_a_changed_game(train, cli):
    run = train(out="run.h5")
    cli("resume", "run.h5", "--generations", 7, "--set", "task.rows=6", "--set", "task.miss_penalty=50")
    after, settings = evo.load_run("run.h5"), {"task.rows": 6, "task.miss_penalty": 50}
    again = results_of("snake-classic", after.hall_of_fame["genomes"], game_seeds(0, VALIDATION, 8), settings, True)
    assert after.history["champion_cost"][-1] == again["cost"].mean(axis=1).min()
    assert sorted(after.hall_of_fame["genomes"].tolist()) == sorted(run.hall_of_fame["genomes"].tolist())
    assert [evo.evaluate(each, games=2)["size"] for each in ("run.h5@6", "run.h5@7")] == ["10x10", "6x10"]
    assert "10 -> 6" in cli("inspect", "run.h5")
    assert "task.rows = 6" in evo.plot("run.h5", out="chart.svg").read_text()


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_file_records_only_what_was_changed(version):
    old = evo.load_run(shutil.copy(ROOT / f"tests/fixtures/format-{version}/snake-genetic.h5", "old.h5"))
    (change,) = resume(old, generations=old.generation + 1, settings={"training.games": 7}).changes
    assert list(change["settings"]) == ["training.games"]


def test_an_operator_can_be_changed_from_python(train):
    mate = {"algorithm.mate": partial(tools.cxBlend, alpha=0.5)}
    run = resume(train(), generations=8, settings=mate)
    assert run.changes[0]["settings"] == {"algorithm.mate": [None, {"name": "cxBlend", "alpha": 0.5}]}


def test_a_games_own_setting_can_be_changed(train):
    run = resume(train(Nim), generations=8, settings={"task.max_steps": 2})
    assert run.history["mean_moves"][-1] == 2 and "max_steps" not in run.at(6).settings


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("seed=3", "has decided the run"),
        ("network.hidden=[9]", "genomes have their shape"),
        ("algorithm.name=es", "another's state"),
        ("task.sensors=rays", "other sensors"),
        ("task.name=duel", "task."),
        ("task.rws=5", "Did you mean 'task.rows'"),
        ("algorithm.sigma=3", "would have no effect"),
        ("population=2", "too small to breed"),
        ("training.starts=2", "come first"),
    ],
)
def test_any_other_change_is_refused_and_harms_nothing(setting, cause, train, cli):
    path = train().path
    before = path.read_bytes()
    assert cause in cli("resume", path, "--generations", 9, "--set", setting, fails=True)
    assert "is finished" in cli("resume", path, "--set", "population=70", fails=True)
    assert path.read_bytes() == before
