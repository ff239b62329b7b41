"""A file reaches the user's own game wherever that is, and no other code."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import h5py
import pytest
from support import ROOT, run_evo, write
from toy_tasks import ENDS, add

import evo

CONFIG = 'generations = 2\npopulation = 10\n[task]\nname = "my_game:play"\ninputs = 1\noutputs = 1'
MARKING = "open('ran', 'w').close()\n"


def game(score):
    return f"def play(policy, seed):\n    return {score}\n"


def tampered(path, **tables):
    with h5py.File(path, "r+") as file:
        config = json.loads(file.attrs["config"])
        file.attrs["config"] = json.dumps(config | {name: config[name] | table for name, table in tables.items()})
    return path


@pytest.mark.parametrize(
    "task",
    [
        {"name": "subprocess:Popen", "arguments": {"args": ["touch", "ran"]}, "inputs": None, "outputs": None},
        {"name": "subprocess:run", "arguments": {"args": ["touch", "ran"]}},
        {"name": "toy_tasks:os.system"},
        {"name": "toy_tasks:Path", "arguments": {}},
        {"name": "tidy_up:main"},
        {"name": "this:s"},
    ],
    ids=lambda task: task["name"],
)
def test_a_checkpoint_cannot_run_what_is_not_a_game(task, train, capsys):
    write("tidy_up.py", MARKING + "def main(folder, pattern):\n    pass")
    path = tampered(train(add, ENDS).path, task=task)
    for use in (evo.evaluate, evo.watch, lambda path: evo.resume(path, generations=9)):
        with pytest.raises(evo.InputError, match=r"not recognisably a game|Unknown name"):
            use(path)
    assert not Path("ran").exists() and not capsys.readouterr().out


@pytest.mark.parametrize(
    ("preset", "tables"),
    [
        ("cartpole", {"task": {"id": "tidy_up:CartPole-v1"}}),
        ("cartpole", {"task": {"id": "this:CartPole-v1"}}),
        ("cartpole", {"task": {"id": None, "make": "tidy_up:main"}}),
        ("cartpole", {"task": {"id": None, "make": "subprocess:Popen"}}),
        ("snake-classic", {"algorithm": {"name": "subprocess:Popen"}}),
        ("snake-classic", {"algorithm": {"mutate": {"name": "subprocess:run"}}}),
        ("snake-classic", {"algorithm": {"mate": {"name": "tidy_up:main"}}}),
    ],
)
def test_nor_what_is_not_an_environment_an_algorithm_or_an_operator(preset, tables, train):
    write("tidy_up.py", MARKING + "def main(folder, pattern):\n    pass")
    path = tampered(train(preset, generations=1).path, **tables)
    with pytest.raises(evo.InputError, match="not recognisably"):
        evo.resume(path, generations=2)
    assert not Path("ran").exists()


def test_a_strangers_folder_brings_no_code_along(tmp_path, monkeypatch):
    write("theirs/my_game.py", MARKING + game(1))
    run_evo("train", write("theirs/c.toml", CONFIG).name, "--out", "run.h5", cwd="theirs", check=True)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "another user"))
    assert "which you have not trained with" in run_evo("eval", "theirs/run.h5").stderr and not Path("ran").exists()
    assert run_evo("eval", "run.h5", cwd="theirs").returncode == 0


def test_a_run_goes_on_playing_the_game_beside_its_config():
    write("my_game.py", game(1))
    write("v2/my_game.py", game(2))
    Path("elsewhere").mkdir()
    run_evo("train", write("v2/c.toml", CONFIG), "--out", "run.h5", check=True)
    shutil.copy("run.h5", "elsewhere/copy.h5")
    for folder, path in ((".", "run.h5"), ("elsewhere", "../run.h5"), ("elsewhere", "copy.h5")):
        assert json.loads(run_evo("eval", path, "--json", cwd=folder).stdout)["mean_score"] == 2
    run_evo("resume", "run.h5", "--generations", 3, check=True)
    assert evo.load_run("run.h5").history["mean_score"].tolist() == [2, 2, 2]


def test_one_process_plays_two_games_of_one_name(train):
    runs = []
    for score in (1, 2):
        write(f"v{score}/my_game.py", game(score))
        runs.append(train(write(f"v{score}/c.toml", CONFIG)))
    assert [evo.evaluate(run.path)["mean_score"] for run in runs] == [1, 2]


def test_a_script_with_a_main_guard_is_found_again():
    shutil.copy(ROOT / "scripts" / "own_task.py", "puck.py")
    subprocess.run([sys.executable, "puck.py", "run.h5", "1"], check=True, capture_output=True)
    assert run_evo("resume", "run.h5", "--generations", 2).returncode == 0
