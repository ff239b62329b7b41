import random
from functools import partial

import numpy as np
import pytest
from deap import tools
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_run
from toy_tasks import Sphere

import evo
from envs.own.task import ObjectTask
from evo.algorithms.genetic import Genetic
from evo.config import AlgorithmSettings
from evo.seeds import FRESH, TRAINING, VALIDATION, game_seeds
from evo.training.race import Standings, best_first, race

STOCK = [
    {"algorithm.mate": partial(tools.cxBlend, alpha=0.5)},
    {"algorithm.mate": tools.cxTwoPoint},
    {"algorithm.mutate": partial(tools.mutGaussian, mu=0, sigma=100, indpb=0.1)},
    {"algorithm.select": partial(tools.selTournament, tournsize=3)},
]


def breed(**settings):
    """The generation after 100 genomes, each of whose genes holds its rank plus 10."""
    algorithm, ranks = Genetic(AlgorithmSettings(**settings), 100, 64, None), np.random.default_rng(0).permutation(100)
    parents, fitness = np.repeat(ranks[:, None] + 10.0, 64, axis=1), -ranks[:, None].astype(float)
    algorithm.tell(parents, Standings(fitness, fitness, best_first(fitness)))
    genomes = algorithm.ask(np.random.default_rng(1))
    assert np.array_equal(parents[:, 0], ranks + 10) and (parents == parents[:, :1]).all()
    return genomes - 10


def test_the_default_keeps_a_fifth_crosses_it_with_the_next_fifth_and_refills_the_rest():
    elites, children, newcomers = np.split(breed(), [20, 40])
    assert np.array_equal(elites, np.repeat(np.arange(20)[:, None], 64, axis=1))
    for child in children:
        elite, mate = np.unique(child)
        assert elite < 20 <= mate < 40
    assert (children < 20).mean() == pytest.approx(0.5, abs=0.05)
    assert np.histogram(newcomers + 10, 4, (-1, 1))[0] == pytest.approx(960, rel=0.1)


def test_mutation_spares_the_elites_and_has_its_rate_and_size():
    elites, mutants = np.split(breed(children=0, mutants=0.8, mutation_rate=0.25, sigma=0.01), [20])
    changes = (mutants - mutants.round())[mutants != mutants.round()]
    assert np.array_equal(elites, elites.round())
    assert (changes.size / mutants.size, changes.std()) == pytest.approx((0.25, 0.01), rel=0.1)


def test_two_point_crossover_takes_one_stretch_from_the_mate():
    for child in breed(mate={"name": "cxTwoPoint"})[20:40]:
        assert child[0] < 20 and 1 <= np.count_nonzero(np.diff(child)) <= 2


@pytest.mark.parametrize("operators", STOCK)
def test_a_stock_operator_gives_a_different_run_that_resumes_exactly(operators, train):
    state = random.getstate()
    whole, part = train(settings=operators), train(settings=operators, generations=3)
    assert random.getstate() == state
    assert_same_run(whole, evo.resume(part, generations=6, progress=False))
    assert not np.array_equal(whole.population["genomes"], train().population["genomes"])


@pytest.mark.parametrize(
    ("operator", "cause"),
    [(tools.cxBlend, "alpha"), (lambda a, b: (a, b), "function of deap.tools"), (tools.selBest, "Unknown mate")],
)
def test_an_unusable_operator_is_refused(operator, cause, train):
    with pytest.raises(evo.InputError, match=cause):
        train(settings={"algorithm.mate": operator})


class Slope(Sphere):
    def evaluate(self, genomes, seeds):
        return np.repeat(genomes[:, :1, None], len(seeds), axis=1)


@pytest.mark.parametrize("task", [Sphere, Slope])
def test_cma_stays_finite_long_after_it_has_converged_or_run_away(task, train):
    run = train(task, {"algorithm.name": "cma", "population": 10}, generations=2500, backend="threads", workers=1)
    assert all(np.isfinite(array).all() for array in run.state.values())


@given(st.lists(st.tuples(st.integers(-40_000, 40_000), st.sampled_from([0, 0.5, -1, 1e9])), min_size=1))
def test_ranking_is_by_each_objective_in_turn_and_stable(rows):
    expected = sorted(range(len(rows)), key=lambda row: (-rows[row][0], -rows[row][1]))
    assert best_first(np.array(rows, float)).tolist() == expected


def test_a_race_spends_its_games_on_the_contenders():
    genomes, played = np.repeat(np.arange(8.0)[::-1, None], 6, axis=1), []

    def play(task, contenders, seeds):
        played.append((contenders[:, 0].tolist(), seeds.tolist()))
        return task.evaluate(contenders, seeds)

    standings = race(play, ObjectTask(Sphere(0)), genomes, np.arange(8), rounds=3)
    assert played[1:] == [([0, 1, 2, 3], [2, 3]), ([0, 1], [4, 5, 6, 7])]
    assert standings.finalists.tolist() == [7, 6]


@given(st.integers(0, 2**63 - 1), st.integers(0, 10**6))
def test_the_three_sets_of_games_never_meet(seed, generation):
    sets = [game_seeds(seed, purpose, 2000, generation) for purpose in (FRESH, VALIDATION, TRAINING)]
    assert sets[0].max() < sets[1].min() and sets[1].max() < sets[2].min() and sets[2].max() < 2**31
    assert len(np.unique(sets)) == 6000
