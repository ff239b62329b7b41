import json
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import EVO, SMALL, as_options, assert_same_run, wait_until
from toy_games import Nim

import evo
from evo.analysis.statistics import holm, welch
from evo.analysis.table import study_table
from evo.cli.options import parse_variations

VARY = {"algorithm.name": ["genetic", "es"], "network.hidden": [[3], [4, 2]]}


def study(source="snake-classic", **options):
    return evo.study(
        source, **{"settings": SMALL, "generations": 4, "seeds": 3, "out": "s", "progress": False} | options
    )


def test_a_study_is_ordinary_runs_and_their_means(train):
    report = study(vary=VARY)
    assert [group["runs"] for group in report["groups"]] == [3] * 4 and len(list(Path("s").iterdir())) == 12
    last = report["groups"][-1]
    assert last["settings"] == {"algorithm.name": "es", "network.hidden": [4, 2]}
    runs = [train(settings=last["settings"], generations=4, seed=seed) for seed in range(3)]
    assert last["mean_score"] == np.mean([run.test["mean_score"] for run in runs])
    assert_same_run(runs[2], next(Path("s").glob("*=es,*4,2*seed=2.h5")))
    assert study(vary=VARY, out="alone", workers=1)["groups"] == report["groups"]
    figure = evo.chart("s", x="games")
    assert [text.get_text() for text in figure.legends[0].get_texts()] == [
        f"algorithm.name = {name}, network.hidden = {hidden}"
        for name in ("es", "genetic")
        for hidden in ("[3]", "[4,2]")
    ]
    assert len(figure.axes) == 1 and len(figure.axes[0].collections) == 4


def test_a_study_that_is_killed_and_given_again_prints_the_same_table(cli):
    settings = as_options(SMALL | {"save_every_seconds": 0})
    words = ["study", "snake-classic", "--vary", "task.rows=6,8", "--seeds", "2", "--generations", "60", *settings]
    with subprocess.Popen([*EVO, *words, "--out", "killed"], stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: len(list(Path("killed").glob("*.h5"))) >= 3)
        process.send_signal(signal.SIGKILL)
    assert not all(evo.load_run(path).test for path in Path("killed").glob("*.h5"))
    assert cli(*words, "--out", "killed").replace("killed", "whole") == cli(*words, "--out", "whole")


def test_a_study_given_again_trains_only_what_is_new():
    study(seeds=2)
    before = {path: path.stat().st_mtime_ns for path in Path("s").iterdir()}
    assert study(seeds=3)["groups"][0]["runs"] == 3
    assert all(path.stat().st_mtime_ns == time for path, time in before.items())
    assert study(generations=6)["groups"] == study(generations=6, out="direct")["groups"]
    with pytest.raises(evo.InputError, match="has population = 60, and this study 70"):
        study(generations=6, population=70)
    study(population=70, force=True)


def test_runs_that_reach_their_target_stay_finished():
    options = {"settings": SMALL | {"target": 1}, "generations": 50, "seeds": 2}
    assert study(**options) == study(**options)
    assert all(evo.load_run(path).generation < 50 for path in Path("s").iterdir())


def test_self_play_is_measured_against_one_opponent(cli):
    (group,) = study(Nim, seeds=2)["groups"]
    runs = [evo.load_run(path) for path in sorted(Path("s").iterdir())]
    assert group["win_rate"] == np.mean([evo.evaluate(run, games=8, seed=run.config.seed)["win_rate"] for run in runs])


def test_a_real_difference_is_named(cli):
    words = [
        "study",
        "snake-classic",
        "--vary",
        "task.mode=classic,simple",
        "--seeds",
        "3",
        "--generations",
        "30",
        "--population",
        "2000",
    ]
    assert "score: simple is above classic by" in cli(*words)
    assert json.loads(cli(*words, "--json"))["differences"][0]["is_real"]
    assert "snake-classic-study.png" in cli("plot", "checkpoints/snake-classic-study", "--x", "Seconds")


def table_of(samples):
    reports = [[{"metrics": [["score", "mean"]], "mean_score": value} for value in group] for group in samples]
    return study_table([{}] * len(samples), reports, [["score"]] * len(samples))


@pytest.mark.parametrize(("groups", "seeds"), [(2, 3), (2, 5), (2, 10), (4, 5)])
@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, shape: rng.normal(size=shape),
        lambda rng, shape: rng.lognormal(size=shape),
        lambda rng, shape: 500.0 * (rng.random(shape) < 0.6),
        lambda rng, shape: (rng.random(shape) < 0.5) + rng.normal(0, 0.05, shape),
    ],
    ids=["normal", "skewed", "solved or not", "two basins"],
)
def test_equal_groups_are_seldom_called_different(draw, groups, seeds):
    tables = map(table_of, draw(np.random.default_rng(0), (600, groups, seeds)))
    assert np.mean([any(each["is_real"] for each in table["differences"]) for table in tables]) <= 0.07


def test_the_tests_give_the_textbook_values():
    assert welch(np.array([1.0, 2, 3]), np.array([1.0, 2, 3]) + 2.776445 * (2 / 3) ** 0.5) == pytest.approx(
        0.05, rel=1e-4
    )
    assert holm([0.04, 0.01, 0.5]) == pytest.approx([0.08, 0.03, 0.5])


def test_values_may_hold_commas():
    assert parse_variations(["a=[8],[8, 8]", 'b=x,"y,z",{c=1,d=2},0.5']) == {
        "a": [[8], [8, 8]],
        "b": ["x", "y,z", {"c": 1, "d": 2}, 0.5],
    }


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--vary algorithm.name=cma,CMA", "same settings"),
        ("--vary algorithm.name=cma,cmaa", "Did you mean 'cma'"),
        ("--vary seed=1,2", "varies the seed itself"),
        ("--vary population=50,60 --population 9", "given twice"),
        ("--vary population", "--vary takes"),
        ("--seeds 0", "1 to 10,000 runs"),
        ("--workers 0", "--workers"),
    ],
)
def test_a_bad_study_is_refused_before_any_run(words, cause, cli):
    assert cause in cli("study", "snake-classic", *words.split(), fails=True)
    assert not list(Path().rglob("*.h5"))
