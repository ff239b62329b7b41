import json
import resource
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest
from support import ROOT, compiles_crawl, contents, run_evo

import evo

FIXTURES = sorted((ROOT / "tests" / "fixtures").glob("format-*/*.h5"))


def test_the_public_paths_are_readable_with_h5py_alone(train):
    with h5py.File(train().path) as file:
        assert file.attrs["format_version"] == 1
        first, second = file["best/layers/0/weights"][...], file["best/layers/1/weights"][...]
        assert (first.shape, second.shape) == ((8, 4), (4, 8))
        assert np.array_equal(file["best/genome"], np.concatenate([first.ravel(), second.ravel()]))
        assert (file["history/mean_moves"].shape, file["population/genomes"].shape) == ((6,), (60, 64))
        assert json.loads(file.attrs["config"])["algorithm"]["elites"] == 0.2


def edited(**attributes):
    def damage(path):
        with h5py.File(path, "r+") as file:
            file.attrs.update(attributes)

    return damage


def with_nan(path):
    with h5py.File(path, "r+") as file:
        file["best/genome"][3] = np.nan


def with_a_flipped_bit(path):
    data = bytearray(path.read_bytes())
    data[data.index(evo.load_run(path).population["genomes"][-1].tobytes())] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (Path.unlink, "no checkpoint at"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "truncated or damaged"),
        (with_a_flipped_bit, "truncated or damaged"),
        (edited(generation=99), "truncated or damaged"),
        (lambda path: path.write_text("hello"), "not an HDF5 file"),
        (lambda path: h5py.File(path, "w").close(), "not an evoplay checkpoint"),
        (edited(format_version=2), "format version 2, newer"),
        (with_nan, "NaN"),
    ],
)
def test_a_bad_checkpoint_is_named_and_left_alone(damage, cause, train):
    path = train().path
    damage(path)
    before = path.exists() and path.read_bytes()
    with pytest.raises(evo.InputError, match=cause):
        evo.resume(path, generations=200)
    assert (path.exists() and path.read_bytes()) == before


def test_other_sensors_are_an_error_not_another_player(train):
    run = train()
    with h5py.File(run.path, "r+") as file:
        file["best"].attrs["interface"] = json.dumps({"sensors": "article", "version": 0})
    for use in (evo.load_agent, evo.evaluate, lambda path: evo.resume(path, generations=9)):
        with pytest.raises(evo.InputError, match="other sensors"):
            use(run.path)


def test_a_write_that_fails_leaves_the_last_checkpoint_whole(train):
    path = train().path
    before = path.read_bytes()
    limit = (len(before) // 2,) * 2  # as a full disk does, this cuts a write short
    result = run_evo(
        "resume", path, "--generations", 9, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert result.returncode == 1 and "Cannot write" in result.stderr and "Traceback" not in result.stderr
    assert path.read_bytes() == before and not list(Path().glob("*.partial"))


def test_there_is_a_frozen_file_of_each_kind():
    assert {path.stem for path in FIXTURES} >= {"snake-genetic", "snake-cma", "imported", "crawl", "gym", "own"}


@pytest.mark.parametrize(
    "fixture",
    [pytest.param(path, id=path.stem, marks=[compiles_crawl] * (path.stem == "crawl")) for path in FIXTURES],
)
def test_a_frozen_file_opens_whole_plays_as_it_did_and_resumes(fixture):
    path = shutil.copy(fixture, "run.h5")
    run, frozen = evo.load_run(path), contents(fixture)
    evo.storage.checkpoint.save(run)
    saved = contents(path)
    assert all(np.array_equal(saved[name], value) for name, value in frozen.items() if name != "@config")
    if "mean_score" in run.test:
        assert evo.evaluate(run, games=run.test["games"])["mean_score"] == pytest.approx(run.test["mean_score"])
    resumed = evo.resume(path, generations=run.generation + 2, progress=False)
    assert resumed.generation == run.generation + 2
    assert all(np.array_equal(resumed.history[name][:-2], values) for name, values in run.history.items())
