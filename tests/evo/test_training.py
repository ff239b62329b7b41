import csv
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from support import EVO, SMALL, as_options, assert_same_run, run_evo, wait_until

import evo
from evo.seeds import FRESH, VALIDATION, game_seeds
from evo.training.launch import build_task

KINDS = [
    ("snake-classic", {}),
    ("snake-classic-tuned", {"algorithm.restart_every": 4}),
    ("snake-winner", {"population": 8, "algorithm.restart_every": 7}),
]


@pytest.mark.parametrize(("preset", "settings"), KINDS)
def test_a_run_is_the_same_on_any_workers_and_across_resumes(preset, settings, train):
    whole, part = train(preset, settings, generations=11, workers=1), train(preset, settings, generations=3, workers=3)
    evo.resume(part, generations=8, workers=2, progress=False)
    assert_same_run(whole, evo.resume(part, generations=11, progress=False))


def test_another_seed_gives_another_run(train):
    assert not np.array_equal(train(seed=1).champion, train(seed=2).champion)


def test_the_champion_is_chosen_on_validation_games_and_reported_on_fresh_ones(train):
    run = train(generations=12)
    task = build_task(run.config).for_testing()
    validation, fresh = (
        task.evaluate(run.champion[None], game_seeds(0, each, 8))[0, :, 0] for each in (VALIDATION, FRESH)
    )
    assert run.validation["score"] == validation.mean() == run.history["champion_score"].max()
    assert run.test["mean_score"] == fresh.mean() == evo.evaluate(run, games=8)["mean_score"]
    assert (np.diff(run.history["champion_score"]) >= 0).all()


def test_the_articles_algorithm_learns(train):
    run = train("snake-simple", {"population": 2000, "test_games": 50}, generations=40)
    assert run.test["win_rate"] == 1
    assert run.history["elite_score"][-1] > 3 * run.history["elite_score"][0]


@pytest.mark.parametrize("algorithm", ["genetic", "cma"])
def test_a_run_can_start_from_a_champion(algorithm, train):
    run = train("snake-classic-tuned", {"start_from": "snake:classic", "algorithm.name": algorithm}, generations=1)
    assert run.validation["score"] > 40


def test_a_champion_with_another_network_or_other_sensors_is_refused(train):
    with pytest.raises(evo.InputError, match=r"has the network 4-8-4 \(relu"):
        train(settings={"start_from": "snake:classic"})
    with pytest.raises(evo.InputError, match="other sensors"):
        train(settings={"start_from": "snake:winner"})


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
    assert evo.resume(train(generations=2), minutes=0.001, progress=False).generation > 2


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
    assert not list(Path().glob("*.partial"))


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
