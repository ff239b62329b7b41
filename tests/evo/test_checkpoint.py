import json
import re
import resource
import shutil
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import h5py
import numpy as np
import pytest
from support import ROOT, compiles_crawl, contents, run_evo
from toy_tasks import ENDS, add

import evo
from evo.storage import checkpoint

FIXTURES = sorted((ROOT / "tests" / "fixtures").glob("format-*/*.h5"))


def test_the_public_paths_are_readable_with_h5py_alone(train):
    with h5py.File(train().path) as file:
        assert file.attrs["format_version"] == 3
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


def with_more_than_it_holds(path):
    with h5py.File(path, "r+") as file:
        file["state"].create_dataset("vast", (300_000_000,), "f8", chunks=True)


def with_a_link_to_another_file(path):
    with h5py.File(path, "r+") as file:
        file["state/origin"] = h5py.ExternalLink(shutil.copy(path, "other.h5"), "best/genome")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (Path.unlink, "no checkpoint at"),
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "truncated or damaged"),
        (with_a_flipped_bit, "truncated or damaged"),
        (edited(generation=99), "truncated or damaged"),
        (lambda path: path.write_text("hello"), "not an HDF5 file"),
        (lambda path: h5py.File(path, "w").close(), "not an evoplay checkpoint"),
        (edited(format_version=4), "format version 4, newer"),
        (with_nan, "NaN"),
        (with_more_than_it_holds, "declares 2,400,"),
        (with_a_link_to_another_file, "it has links"),
        (edited(config="[" * 5000), "truncated or damaged"),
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
    assert path.read_bytes() == before and not list(Path().glob(".*.partial"))


def ignoring_arguments(policy, seed, **arguments):
    return add(policy, seed)


@pytest.mark.parametrize("padding", [0, 5000, 70_000])
def test_no_flipped_bit_changes_a_run_unnoticed(padding, train):
    settings = ENDS | {"algorithm.name": "cma", "population": 4, "task.arguments": {"padding": "x" * padding}}
    path = train(ignoring_arguments, settings, generations=2, backend="threads").path

    def everything(run):
        arrays = run.history | run.state | run.population | {"hall": run.hall_of_fame["genomes"], "best": run.champion}
        return run.summary() | {name: array.tolist() for name, array in arrays.items()}, run.networks

    data, expected = path.read_bytes(), everything(evo.load_run(path))
    sigma = evo.load_run(path).state["sigma"].tobytes()
    marks = [b'"test_games": 8', b'"mean_score": -', b'"tanh"', b"x" * padding, sigma]
    places = [found.end() - 1 for mark in marks if mark for found in re.finditer(re.escape(mark), data)]
    for place in [*places, *np.random.default_rng(0).integers(len(data), size=40)]:
        path.write_bytes(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])
        with suppress(evo.InputError):
            assert everything(evo.load_run(path)) == expected


@pytest.mark.parametrize("mode", ["r", "r+"])
def test_a_file_that_the_user_has_open_in_h5py_opens(mode, train):
    run = train()
    with h5py.File(run.path, mode):
        assert evo.load_run(run.path).test == run.test


def test_there_is_a_frozen_file_of_each_kind_in_each_format():
    kinds = {"snake-genetic", "snake-cma", "imported", "crawl", "gym", "own", "odd-names"}
    for version in range(1, checkpoint.FORMAT_VERSION + 1):
        assert {path.stem for path in FIXTURES if path.parent.name == f"format-{version}"} >= kinds


@pytest.mark.parametrize(
    "fixture",
    [
        pytest.param(path, id=f"{path.parent.name}/{path.stem}", marks=[compiles_crawl] * ("crawl" in path.stem))
        for path in FIXTURES
    ],
)
def test_a_frozen_file_opens_whole_plays_as_it_did_and_resumes(fixture):
    path = shutil.copy(fixture, "run.h5")
    run, frozen = evo.load_run(path), contents(fixture)
    checkpoint.save(run)
    saved = {unquote(name): value for name, value in contents(path).items()}
    datasets = {unquote(name): value for name, value in frozen.items() if "@" not in name}
    if "crawl" in fixture.stem:  # its networks have grown; tests/envs/crawl/test_upgrade.py looks at those
        genes = frozen["population/genomes"].shape[1:]
        datasets = {name: each for name, each in datasets.items() if each.shape[-1:] != genes and "layers" not in name}
    np.testing.assert_equal({name: saved[name] for name in datasets}, datasets)
    assert evo.load_run(path).summary() == run.summary()
    if (
        run.test and "league" not in run.state
    ):  # whose fresh games were against its league; tests/golden has Crawl's moves
        assert evo.evaluate(run, games=run.test["games"])["mean_score"] == pytest.approx(run.test["mean_score"])
    resumed = evo.resume(path, generations=run.generation + 2, progress=False)
    assert resumed.generation == run.generation + 2
    np.testing.assert_equal({name: resumed.history[name][:-2] for name in run.history}, run.history)
