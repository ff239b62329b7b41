import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import SMALL, as_options, assert_same_run, run_evo

import evo
from evo.configuring import PRESETS

WEIGHTS = {"IntermediateNeurons": np.arange(32).reshape(8, 4).tolist(), "OutputNeurons": np.ones((4, 8)).tolist()}


def test_help_imports_nothing_heavy():
    program = "import sys, evo.cli; print({'numpy', 'numba', 'h5py', 'pydantic', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
    assert "train" in run_evo("--help").stdout


def test_looking_at_runs_does_not_wait_for_numba():
    program = "import evo.players as p, evo.pictures.charts; p.find_player('snake:winner'); import sys; "
    program += "print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"


def test_a_whole_session_works_in_a_folder_with_spaces_and_accents(cli):
    run = Path("mes résultats [a] $x^$", "été 1.h5")
    trained = json.loads(cli("train", "Snake-Simple", "--out", run, "--generations", 3, *as_options(SMALL), "--json"))
    assert trained["generation"] == 3 and trained["champion"]["test"]["games"] == 8
    assert "5 generations" in cli("resume", run, "--generations", 5)
    assert "algorithm.elites" in cli("inspect", run, "--csv", "history.csv") and Path("history.csv").exists()
    cli("plot", run, run, "--metric", "mean_moves", "--out", "chart.svg")
    assert "mean moves" in Path("chart.svg").read_text()
    report = json.loads(cli("eval", run, "--games", 20, "--size", "6x8", "--json"))
    assert (report["games"], report["mode"], report["size"]) == (20, "simple", "6x8")
    assert report["win_rate_ci95"][0] <= report["win_rate"] <= report["win_rate_ci95"][1]
    assert "Paired differences" in cli("compare", run, "snake:dummy", "--games", 20, "--plot", "spread.png")
    assert "score" in cli("watch", run)
    cli("export", run, "--out", run.with_suffix(".py"))
    assert {"snake:winner", "crawl:champion", "snake:tree"} <= set(json.loads(cli("list", "--json"))["players"])


def test_a_gif_holds_at_most_its_frames_and_ends_as_the_png_does():
    with Image.open(evo.watch("snake:tree", size=6, out="game.gif", frames=30)) as gif:
        assert 15 <= gif.n_frames <= 30
        gif.seek(gif.n_frames - 1)
        with Image.open(evo.watch("snake:tree", size=6, out="game.png")) as png:
            assert np.array_equal(gif.convert("RGB"), png.convert("RGB"))


def test_files_saved_on_windows_work_like_clean_ones(train):
    text = (PRESETS / "snake-classic.toml").read_text()
    shouted = text.replace("[task]", "[Task]").replace('"classic"', '"Classic"').replace("elites =", "ELITES =")
    Path("run.toml").write_text(shouted, "utf-8-sig", newline="\r\n")
    assert_same_run(train("run.toml"), train())
    for encoding in ("utf-8-sig", "utf-16"):
        Path("weights.json").write_text(json.dumps(WEIGHTS, indent=2).lower(), encoding, newline="\r\n")
        run = evo.import_weights("weights.json", mode="Classic", out=f"{encoding}.h5")
        assert evo.load_run(run).champion.tolist() == [*range(32), *[1] * 32]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train snake-clasic", "Did you mean 'snake-classic'"),
        ("train missing.toml", "no config file"),
        ("train broken.toml", "line 1"),
        ("train snake-simple --set algorithm.elite=0.1", "Did you mean 'algorithm.elites'"),
        ("train snake-simple --set rows=8", "Did you mean 'task.rows'"),
        ("train snake-simple --set task.rws=8", "Did you mean 'task.rows'"),
        ("train snake-simple --set task.rows=101", "less than or equal to 100"),
        ("train snake-simple --set task.name=snak", "Did you mean 'snake'"),
        ("train snake-simple --set seed", "KEY=VALUE"),
        ("train snake-simple --set algorithm.children=0.9", "110%"),
        ("train snake-simple --set algorithm.sigma=nan", "finite"),
        ("train snake-simple --set algorithm.sigma=0.5", "algorithm.sigma would have no effect"),
        ("train snake-winner --set algorithm.mutation_rate=0.5", "belongs to genetic"),
        ("train snake-simple --set training.league=3", "has no opponent"),
        ("train snake-simple --set network.hidden=[] --set network.activation=relu", "no hidden layer"),
        ("train snake-simple --set network.hidden=[16000,16000]", "at most 16,777,216 weights"),
        ("train snake-simple --set validation.games=1000000 --set validation.contenders=5000", "Validation needs"),
        (f"train snake-simple --set seed={'[' * 5000}", "nested too deeply"),
        ("train nested.toml", "nested too deeply"),
        ("train snake-simple --workers 2 --scheduler 127.0.0.1:1", "no effect on a Dask cluster"),
        ("train snake-winner --set task.rows=9", "even sides"),
        ("eval snake:winner --size 9", "even sides"),
        ("export snake:winner --size 8x7 --out winner.py", "even sides"),
        ("watch snake:tree --fps 0.001", "--fps must be from"),
        ("eval crawl:hunter --size 9", "--size does not apply"),
        ("import broken.toml --like snake-simple --out run.h5", "not an array of numbers"),
        ("train snake-simple --population 4", "too small to breed"),
        ("train snake-simple --population 10000000000", "memory"),
        ("train snake-simple --workers 0", "--workers"),
        ("train snake-simple --minutes 0", "--minutes"),
        ("train snake-simple --out broken.toml/run.h5", "Cannot write"),
        ("train snake-simple --out broken.toml --force", "must end in .h5"),
        ("eval snake:trea", "Did you mean 'snake:tree'"),
        ("eval snake:tree --size 3", "4 to 100"),
        ("eval snake:tree --size big", "ROWSxCOLUMNS"),
        ("eval snake:tree --games 0", "--games"),
        ("eval snake:tree --seed -1", "0 or more"),
        ("eval snake:tree --opponent snake:star", "--opponent does not apply"),
        ("eval crawl:hunter,horde=3", "Did you mean 'hoard'"),
        ("compare snake:simple snake:classic", "--mode"),
        ("compare snake:tree crawl:hunter", "one game"),
        ("inspect broken.toml", "not an evoplay checkpoint"),
        ("watch snake:tree --out game.mp4", "must end in .gif"),
        ("export snake:tree --out mine.py", "not an earlier export"),
        ("import narrow.json --mode simple --out run.h5", "must have shape (8, 4); got (8, 3)"),
        ("import nan.json --mode simple --out run.h5", "NaN"),
        ("import broken.toml --mode simple --out run.h5", "not JSON"),
        ("import absent.json --mode simple --out run.h5", "Cannot read"),
    ],
    ids=lambda text: text[:70],
)
def test_a_mistake_gets_one_line_that_names_it_and_harms_no_file(command, cause, cli):
    files = {
        "broken.toml": "population = = 3",
        "nested.toml": "seed = " + "[" * 5000,
        "mine.py": "print('my work')",
        "narrow.json": json.dumps(WEIGHTS | {"IntermediateNeurons": np.ones((8, 3)).tolist()}),
        "nan.json": json.dumps(WEIGHTS | {"OutputNeurons": np.full((4, 8), np.nan).tolist()}),
    }
    for name, text in files.items():
        Path(name).write_text(text)
    message = cli(*command.split(), fails=True)
    assert cause in message and "\n" not in message
    assert {str(path): path.read_text() for path in Path().rglob("*") if path.is_file()} == files
