import gc
import itertools
import sys

import pytest
from hypothesis import settings
from support import SMALL

import evo
from evo.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # with so many libraries loaded, each full collection is slow


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))  # a user who has trained nothing yet
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def train(tmp_path):
    """`evo.train` at a small size, to a new file each time."""
    names = (tmp_path / f"run-{number}.h5" for number in itertools.count())

    def train_small(source="snake-classic", settings=None, **options):
        options = {"generations": 6, "out": next(names), "progress": False} | options
        return evo.train(source, settings=SMALL | (settings or {}), **options)

    return train_small


@pytest.fixture
def cli(monkeypatch, capsys):
    """Runs a command in this process. Returns its output, or its message if it failed."""

    def run(*arguments, fails=False):
        monkeypatch.setattr(sys, "argv", ["evo", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        assert bool(ended.value.code) == fails, ended.value.code
        return str(ended.value.code) if fails else capsys.readouterr().out

    return run
