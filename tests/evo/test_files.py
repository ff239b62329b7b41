"""No command loses the user's work."""

import os
import stat
import sys
from pathlib import Path

import pytest
from PIL import Image
from support import assert_same_run, run_evo
from toy_tasks import ENDS, add

import evo
from evo.storage import files


def test_an_export_is_overwritten_only_while_nobody_has_edited_it():
    path = evo.export("snake:dummy", "agent.py")
    evo.export("snake:star", path)
    edited = path.read_text() + "# my own tweak\n"
    path.write_text(edited)
    with pytest.raises(evo.InputError, match=r"has been edited.*force=True"):
        evo.export("snake:tree", path)
    assert path.read_text() == edited != evo.export("snake:tree", path, force=True).read_text()


def test_a_chart_with_no_name_replaces_only_an_earlier_chart(train):
    run = train(out="r.h5")
    assert evo.plot(run) == evo.plot(run) == Path("r.png")
    Image.new("RGB", (4, 4)).save("r.png")
    photo = Path("r.png").read_bytes()
    assert evo.plot(run) == evo.plot(run) == Path("r-2.png") and Path("r.png").read_bytes() == photo


def test_a_save_keeps_the_files_mode(train):
    run = train()
    run.path.chmod(0o600)
    assert stat.S_IMODE(evo.resume(run, generations=7, progress=False).path.stat().st_mode) == 0o600


def wandering(policy, seed):
    os.chdir(os.environ["ELSEWHERE"])
    return add(policy, seed)


def test_a_task_that_changes_folder_moves_no_output(train, tmp_path, monkeypatch):
    Path("elsewhere").mkdir()
    monkeypatch.setenv("ELSEWHERE", str(tmp_path / "elsewhere"))
    run = train(wandering, ENDS, out="run.h5", backend="threads")
    evo.compare([evo.resume(run, generations=7, progress=False)], plot="spread.png")
    assert Path.cwd() == tmp_path and not list(Path("elsewhere").iterdir())
    assert evo.load_run("run.h5").generation == 7 and Path("spread.png").exists()


def test_a_run_whose_folder_is_moved_is_still_locked_where_it_writes(train):
    def meddle(figures):
        if figures["generation"] == 2:
            Path("runs").rename("moved")
        if figures["generation"] == 4:
            assert "Another process is writing" in run_evo("resume", "runs/run.h5").stderr

    settings = {"save_every_seconds": 0}
    assert_same_run(train(settings=settings, out="runs/run.h5", callback=meddle), train(settings=settings))
    assert evo.load_run("moved/run.h5").generation == 2


def test_a_checkpoint_that_windows_will_not_replace_for_a_while_does_not_stop_the_run(train, monkeypatch):
    replace, generations = Path.replace, []

    def refusing(draft, path):
        if len(generations) in (2, 3):
            raise PermissionError(13, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(files, "PATIENCE_SECONDS", 0.05)
    assert evo.load_run(train(settings={"save_every_seconds": 0}, callback=generations.append)).generation == 6


def test_a_path_is_quoted_for_the_systems_shell(monkeypatch):
    assert files.quoted("my runs/$a.h5") == "'my runs/$a.h5'"
    monkeypatch.setattr(sys, "platform", "win32")
    assert [files.quoted(path) for path in (r"runs\a.h5", r"my runs\a.h5")] == [r"runs\a.h5", r'"my runs\a.h5"']
