import itertools

import pytest
from hypothesis import settings
from support import SMALL

import evo

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def train(tmp_path):
    """`evo.train` at a small size, to a new file each time."""
    names = (tmp_path / f"run-{number}.h5" for number in itertools.count())

    def train_small(source="snake-classic", settings=None, **options):
        options = {"generations": 6, "out": next(names), "progress": False} | options
        return evo.train(source, settings=SMALL | (settings or {}), **options)

    return train_small
