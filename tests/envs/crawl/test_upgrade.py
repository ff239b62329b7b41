"""Runs that were trained with earlier versions of the inputs and options."""

import shutil
from dataclasses import replace
from types import SimpleNamespace

import h5py
import numpy as np
import pytest
from support import ROOT, compiles_crawl, load_without_numba

import evo
from envs.crawl import Game
from evo.algorithms.cma import Cma
from evo.config import AlgorithmSettings
from evo.storage import checkpoint, upgrading

pytestmark = compiles_crawl

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.mark.parametrize("name", ["format-1/crawl", "format-2/crawl", "format-3/crawl", "format-3/crawl-inputs-2"])
def test_every_genome_keeps_all_its_weights_and_gains_only_zeros_and_copies(name):
    run = evo.load_run(FIXTURES / f"{name}.h5")
    with h5py.File(run.path) as file:
        genes = file["population/genomes"].shape[1:]
        for group in ("population", "hall_of_fame", "state"):
            for dataset in (each for each in file[group] if file[group][each].shape[-1:] == genes):
                before, after = np.atleast_2d(file[group][dataset], getattr(run, group)[dataset])
                for old, new in zip(before, after, strict=True):
                    assert len(new) == len(run.champion) > len(old) and set(new) == {0.0, *old}


def test_a_run_with_the_second_inputs_plays_as_it_did_in_its_own_release():
    report = evo.evaluate(FIXTURES / "format-3/crawl-inputs-2.h5", opponent="crawl:hunter", games=24, seed=3)
    assert (report["results"]["wins"], 24 * report["mean_moves"], 24 * report["mean_energy"]) == (23, 3547, 34682)


def test_cma_keeps_what_it_has_learnt_and_searches_the_new_genes_too(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(upgrading, "UPGRADES", [])
        old = evo.load_run(shutil.copy(FIXTURES / "format-3/crawl.h5", "run.h5"))
    search = Cma(10, len(old.champion))
    genomes = search.ask(np.random.default_rng(0))
    search.tell(genomes, SimpleNamespace(order=np.arange(10)))
    config = old.config.model_copy(update={"algorithm": AlgorithmSettings(name="cma")})
    checkpoint.save(replace(old, config=config, state=old.state | search.state()))

    state = evo.load_run("run.h5").state
    np.testing.assert_allclose(state["B"] * state["diagD"] ** 2 @ state["B"].T, state["C"], atol=1e-9)
    assert set(state["C"].ravel()) == {0.0, 1.0, *search.state()["C"].ravel()}
    assert evo.resume("run.h5", generations=old.generation + 1, progress=False).population["genomes"].std(axis=0).all()


def test_an_old_run_exports_and_starts_a_new_one(train):
    old = FIXTURES / "format-1/crawl.h5"
    exported, loaded, game = load_without_numba(evo.export(old, "main.py"))["agent"], evo.load_agent(old), Game(3)
    while not game.done:
        orders = loaded.act(game.observation(0), game.configuration)
        assert exported(game.observation(0), game.configuration) == orders
        game.step(orders, {})
    settings = {"population": 2, "network.hidden": [2], "task.crew_hidden": [1], "task.drawn": 0, "test_games": 1}
    run = train("crawl", settings | {"start_from": old, "validation.games": 1}, generations=1)
    assert np.array_equal(run.state["origin"], evo.load_run(old).champion)
