import csv
import signal
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from support import EVO, SMALL, as_options, assert_same_run, results_of, run_evo, wait_until
from toy_tasks import Sphere

import evo
from evo.seeds import FRESH, VALIDATION, game_seeds
from evo.training import loop

KINDS = [
    ("snake-classic", {}),
    ("snake-classic", {"validation.ramp": 6}),
    ("snake-classic-tuned", {"algorithm.restart_every": 4}),
    ("snake-winner", {"population": 8, "algorithm.restart_every": 7}),
    ("snake-winner", {"population": 9, "algorithm.name": "es", "training.rounds": 2}),
    ("snake-classic-tuned", {"algorithm.restart_every": 0, "training.starts": 3, "training.trial": 3}),
    ("snake-winner", {"population": 8, "training.starts": 4, "training.trial": 2}),
    ("cartpole", {"algorithm.name": "neat", "training.starts": 2, "training.trial": 4}),
]


@pytest.mark.parametrize(("preset", "settings"), KINDS)
def test_a_run_is_the_same_on_any_workers_and_across_resumes(preset, settings, train):
    whole, part = train(preset, settings, generations=11, workers=1), train(preset, settings, generations=3, workers=3)
    evo.resume(part, generations=8, workers=2, progress=False)
    assert_same_run(whole, evo.resume(part, generations=11, progress=False))


class Stayer:
    """Each start stays where it first fell."""

    def __init__(self, population, genes):
        self.shape, self.place = (population, genes), None

    def ask(self, rng):
        self.place = rng.normal(size=self.shape[1]) if self.place is None else self.place
        return np.broadcast_to(self.place, self.shape)

    def tell(self, genomes, results):
        pass

    def state(self):
        return {"place": self.place}

    def restore(self, state):
        self.place = state["place"]


@pytest.mark.parametrize("seed", range(3))
def test_the_best_of_several_starts_goes_on(seed, train):
    settings = {"algorithm.name": Stayer, "training.starts": 4, "training.trial": 2}
    run = train(Sphere, settings, generations=10, seed=seed)
    scores = run.history["best_score"].reshape(5, 2)
    assert (scores[:, 0] == scores[:, 1]).all() and len(set(scores[:4, 0])) == 4
    assert scores[4, 0] == scores[:4].max() and list(run.state) == ["place"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"training.trial": 5}, "only one start"), ({"training.starts": 2, "algorithm.restart_every": 9}, "Set either")],
)
def test_starts_that_cannot_work_are_refused(settings, cause, train):
    with pytest.raises(evo.InputError, match=cause):
        train(settings=settings)


def test_the_games_rise_in_each_start_and_the_history_counts_them(train):
    run = train(settings={"training": {"games": 6, "ramp": 4, "starts": 2, "trial": 3}}, generations=8)
    assert (np.diff(run.history["games"], prepend=0) / 60).tolist() == [2, 3, 5, 2, 3, 5, 6, 6]
    assert (np.diff(run.history["seconds"]) > 0).all() and run.history["seconds"][-1] <= run.seconds


def test_another_seed_gives_another_run(train):
    assert not np.array_equal(train(seed=1).champion, train(seed=2).champion)


def test_the_champion_is_chosen_on_validation_games_and_reported_on_fresh_ones(train):
    run = train(generations=12)
    validation, fresh = (
        results_of("snake-classic", run.champion[None], game_seeds(0, each, 8), testing=True)["score"]
        for each in (VALIDATION, FRESH)
    )
    assert run.validation["score"] == validation.mean() == run.history["champion_score"].max()
    assert run.test["mean_score"] == fresh.mean() == evo.evaluate(run, games=8)["mean_score"]
    assert (np.diff(run.history["champion_score"]) >= 0).all()


def test_the_articles_algorithm_learns(train):
    run = train("snake-simple", {"population": 2000, "test_games": 50}, generations=40)
    assert run.test["win_rate"] == 1
    assert run.history["elite_score"][-1] > 3 * run.history["elite_score"][0]


@pytest.mark.parametrize("algorithm", ["genetic", "cma", "es"])
def test_a_run_can_start_from_a_champion(algorithm, train):
    run = train("snake-classic-tuned", {"start_from": "snake:classic", "algorithm.name": algorithm}, generations=1)
    assert run.validation["score"] > 40


def test_a_champion_with_another_network_or_other_sensors_is_refused(train):
    with pytest.raises(evo.InputError, match=r"has the network 4-8-4 \(relu"):
        train(settings={"start_from": "snake:classic"})
    with pytest.raises(evo.InputError, match="other sensors"):
        train(settings={"start_from": "snake:winner"})


@pytest.mark.parametrize(("generations", "games"), [(1, 2), (3, 4), (4, 6), (5, 7), (7, 8), (8, 8)])
def test_validation_games_rise_and_the_whole_hall_has_played_the_same_ones(generations, games, train):
    run = train(settings={"validation.ramp": 6}, generations=generations)
    genomes, seeds = np.vstack([run.champion, run.hall_of_fame["genomes"]]), game_seeds(0, VALIDATION, 8)[:games]
    champion, *hall = results_of("snake-classic", genomes, seeds, testing=True)["score"].mean(axis=1)
    assert run.validation["score"] == champion
    if generations in (1, 4, 8):  # a checkpoint has the hall as of the last regular validation
        assert run.hall_of_fame["means"][:, 0].tolist() == hall


def test_a_target_is_not_reached_on_a_part_of_the_validation_games(train):
    assert train(settings={"target": 0}, generations=20).generation == 1
    assert train(settings={"target": 0, "validation.ramp": 6}, generations=20).generation == 8


def test_a_callback_sees_each_generation_and_can_stop_the_run(train):
    seen = []
    run = train(generations=50, callback=lambda figures: seen.append(figures) or figures["generation"] == 3)
    assert [figures["mean_moves"] for figures in seen] == run.history["mean_moves"].tolist()
    assert run.generation == 3 and run.test


def test_a_run_stops_at_its_target(train):
    run = train(settings={"target": 15}, generations=5000)
    assert run.history["champion_score"][-1] >= 15 > run.history["champion_score"][-2]
    assert evo.resume(run, progress=False).generation == run.generation
    assert evo.resume(run, generations=run.generation + 3, progress=False).generation == run.generation + 3


def test_minutes_stop_a_run_and_extend_a_finished_one(train):
    assert train(generations=10**9, minutes=0.001).generation < 10**9
    extended = evo.resume(train(generations=2), minutes=0.001, progress=False)
    assert extended.config.generations == extended.generation > 2


def test_the_history_is_written_as_csv(train):
    run = train()
    run.write_csv("history.csv")
    rows = list(csv.DictReader(Path("history.csv").read_text().splitlines()))
    assert [float(row["mean_moves"]) for row in rows] == run.history["mean_moves"].tolist()
    assert rows[-1]["generation"] == "6"


def start_long_run(path):
    settings = SMALL | {"save_every_seconds": 0, "generations": 10**6}
    process = subprocess.Popen(
        [*EVO, "train", "snake-classic", "--out", path, *as_options(settings)], stderr=subprocess.PIPE, text=True
    )
    wait_until(lambda: Path(path).exists() and evo.load_run(path).generation > 5)
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_run_stopped_by_a_signal_resumes_to_the_same_end(number, train):
    process = start_long_run("stopped.h5")
    time.sleep(0.037)
    process.send_signal(number)
    said = process.communicate(timeout=20)[1]
    generation = evo.load_run("stopped.h5").generation
    if number != signal.SIGKILL:
        assert process.returncode == 128 + number and f"Generation {generation} is saved" in said
    resumed = evo.resume("stopped.h5", generations=generation + 5, progress=False)
    assert_same_run(resumed, train(settings={"save_every_seconds": 0}, generations=generation + 5))
    assert not list(Path().glob(".*.partial"))


def test_a_run_in_progress_can_be_plotted_but_not_written_by_another():
    process = start_long_run("busy.h5")
    try:
        assert evo.plot("busy.h5").stat().st_size
        for command in (["resume", "busy.h5"], ["train", "snake-simple", "--out", "./busy.h5", "--force"]):
            assert "Another process is writing" in run_evo(*command).stderr
    finally:
        process.kill()
        process.communicate()


def test_an_existing_run_is_overwritten_only_by_force(train):
    before = train(out="run.h5").path.read_bytes()
    with pytest.raises(evo.InputError, match="--force"):
        train(out="run.h5", seed=5)
    assert Path("run.h5").read_bytes() == before
    assert evo.load_run(train(out="run.h5", seed=5, force=True)).config.seed == 5


def test_a_run_is_its_own_champion_after_its_file_has_gone_on(train):
    early = train(generations=1)
    before = evo.evaluate(early, games=20), evo.export(early, "early.py").read_text()
    late = evo.resume(early, generations=20, progress=False)
    assert not np.array_equal(early.champion, late.champion)
    assert (evo.evaluate(early, games=20), evo.export(early, "early.py").read_text()) == before
    assert evo.load_agent(early).genome.tolist() == early.champion.tolist()


def test_a_callback_reaches_the_genomes_and_any_of_them_is_a_player(train):
    seen = []
    run = train(callback=seen.append)
    assert np.array_equal(seen[-1].genomes, run.population["genomes"])
    assert seen[-1].means["score"][0] == run.history["best_score"][-1]
    np.save("champion.npy", run.champion)
    expected = evo.evaluate(run, games=20)["mean_moves"]
    imported = evo.import_weights("champion.npy", like="snake-classic", out="imported.h5")
    for player in (evo.with_genome(run, run.champion), evo.with_genome("snake-classic", "champion.npy"), imported):
        assert evo.evaluate(player, games=20)["mean_moves"] == expected
        assert evo.export(player, "one.py").read_text() == evo.export(run, "other.py").read_text()
    for origin in ("champion.npy", run.champion, run):
        assert train(settings={"start_from": origin}, generations=1).validation["score"] >= run.validation["score"]


@pytest.mark.parametrize(
    ("genome", "cause"), [(np.zeros(63), r"shape \(64,\)"), (np.full(64, np.nan), "NaN"), (np.array([None]), "numbers")]
)
def test_a_genome_that_does_not_fit_is_refused(genome, cause, train):
    np.save("genome.npy", genome)
    with pytest.raises(evo.InputError, match=cause):
        train(settings={"start_from": "genome.npy"})


def test_compiling_does_not_count_against_the_minutes(train, monkeypatch):
    clock = {"now": 0.0, "compiling": 0.0}
    monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=lambda: clock["now"]))
    monkeypatch.setattr(loop, "compile_seconds", lambda: clock["compiling"])

    def spend(figures):
        clock["now"] += 100 if figures["generation"] == 1 else 20
        clock["compiling"] = 100

    assert train(generations=50, minutes=1, callback=spend).generation == 5


def test_a_run_in_which_every_genome_ties_says_so(train):
    tied = train(lambda policy, seed: -200, {"task.inputs": 1, "task.outputs": 1}, backend="threads")
    assert "Every genome tied" in evo.load_run(tied).notes[0] and not train().notes
