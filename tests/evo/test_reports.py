"""Names are text, and figures are shown as what they are."""

import os
import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from support import run_evo
from toy_tasks import ENDS, oddly_named

import evo


def test_any_name_of_a_metric_survives_the_file_the_reports_and_the_charts(train, cli):
    run = train(oddly_named, ENDS, out="run.h5")
    assert list(evo.load_run("run.h5").history) == list(run.history)
    assert evo.evaluate(run)["mean_a.b"] == 2
    for report in (cli("inspect", run.path), cli("compare", run.path, run.path, "--plot", "spread.png")):
        assert re.search(r"frame rate +60 ", report) and "kills/min" in report and "$x^$" in report
        assert re.search(r"score +-0.000\d", report) and "-0.00 " not in report
    assert "mean $x^$" in evo.plot(run, out="all.svg").read_text()
    for name in ("Coins", "coins", "mean_Coins"):
        assert "mean Coins" in evo.plot(run, metric=name, out="one.svg").read_text()
    assert "evo watch" not in cli("resume", run.path, "--generations", 7)


def test_a_charts_champion_ends_at_the_saved_one(train, monkeypatch):
    run, figures = train(settings={"validation.every": 1000}, generations=30), []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    evo.plot(run, metric="champion_score", out="chart.svg")
    curve = figures[0].axes[0].lines[0].get_ydata()
    assert curve[-1] == run.validation["score"] > curve[-2]
    assert np.array_equal(curve[:-1], run.history["champion_score"][:-1])


@pytest.mark.parametrize("command", ["inspect", "watch"])
def test_output_in_a_narrow_encoding_does_not_raise(command, train):
    path = train(out="蛇.h5").path
    assert run_evo(command, path, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).returncode == 0
