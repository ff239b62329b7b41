import random
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from deap import tools
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_run
from toy_tasks import Sphere

import evo
from evo.algorithms.base import Operator
from evo.algorithms.genetic import Genetic
from evo.algorithms.individuals import STOCK as STOCK_NAMES
from evo.algorithms.results import Results, best_first
from evo.configuring import set_up
from evo.seeds import FRESH, TRAINING, VALIDATION, game_seeds
from evo.training.race import race

STOCK = [
    {"algorithm.mate": partial(tools.cxBlend, alpha=0.5)},
    {"algorithm.mate": tools.cxTwoPoint},
    {"algorithm.mutate": partial(tools.mutGaussian, mu=0, sigma=100, indpb=0.1)},
    {"algorithm.select": partial(tools.selTournament, tournsize=3)},
]


def breed(**settings):
    """The generation after 100 genomes, each of whose genes holds its rank plus 10."""
    algorithm, ranks = Genetic(100, 64, **settings), np.random.default_rng(0).permutation(100)
    parents, fitness = np.repeat(ranks[:, None] + 10.0, 64, axis=1), -ranks[:, None].astype(float)
    algorithm.tell(parents, Results(["score"], fitness, fitness, np.ones(100), best_first(*fitness.T)))
    genomes = algorithm.ask(np.random.default_rng(1))
    assert np.array_equal(parents[:, 0], ranks + 10) and (parents == parents[:, :1]).all()
    return genomes - 10


def test_the_default_keeps_a_fifth_crosses_it_with_the_next_fifth_and_refills_the_rest():
    elites, children, newcomers = np.split(breed(mutation_rate=0), [20, 40])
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
    for child in breed(mate=Operator(name="cxTwoPoint").load(None), mutation_rate=0)[20:40]:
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
    [(tools.cxBlend, "alpha"), (lambda a, b: None, "must return a tuple"), (tools.selBest, "Unknown mate")],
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
    assert best_first(*np.array(rows, float).T).tolist() == expected


def raced(scores, team):
    played = []

    def results(executor, genomes, seeds):
        played.append((genomes[:, 0].tolist(), seeds.tolist()))
        return np.repeat(genomes[:, :, None], len(seeds), axis=1)

    contest = SimpleNamespace(results=results, objectives=lambda means: means, metrics=["score"], names=["score"])
    return race(None, contest, np.array(scores, float)[:, None], np.arange(8), 3, team), played


def test_a_race_spends_its_games_on_the_contenders():
    results, played = raced(range(8), team=1)
    assert played[1:] == [([7, 6, 5, 4], [2, 3]), ([7, 6], [4, 5, 6, 7])]
    assert results.finalists.tolist() == [7, 6]


def test_a_race_keeps_a_mirrored_pair_together_and_its_fitness_follows_its_order():
    results, _ = raced([0, 7, 1, 6, 2, 5, 3, 4], team=2)
    assert results.games.tolist() == [8, 8, 4, 4, 2, 2, 2, 2]
    assert (np.diff(results.fitness[results.order]) < 0).all()


def test_children_are_mutated_by_default_but_not_in_the_articles_presets():
    children = breed()[20:40]
    assert (children != children.round()).mean() == pytest.approx(0.2, abs=0.05)
    assert [set_up(name, {}).config.algorithm.mutation_rate for name in ("snake-simple", "snake-classic")] == [0, 0]


ARGUMENTS = {
    "selTournament": dict(tournsize=3),
    "selEpsilonLexicase": dict(epsilon=0.1),
    "cxBlend": dict(alpha=0.5),
    "cxUniform": dict(indpb=0.5),
    "cxSimulatedBinary": dict(eta=2),
    "cxSimulatedBinaryBounded": dict(eta=2, low=-9, up=9),
    "mutGaussian": dict(mu=0, sigma=0.1, indpb=0.2),
    "mutShuffleIndexes": dict(indpb=0.1),
    "mutPolynomialBounded": dict(eta=20, low=-9, up=9, indpb=0.2),
}


@pytest.mark.parametrize(("role", "name"), [(role, name) for role, names in STOCK_NAMES.items() for name in names])
def test_every_stock_operator_breeds_also_where_scores_are_negative(role, name, train):
    run = train(Sphere, {f"algorithm.{role}": {"name": name, **ARGUMENTS.get(name, {})}}, backend="threads")
    assert run.history["elite_score"][-1] > run.history["elite_score"][0]


@pytest.mark.parametrize("algorithm", ["cma", "es"])
def test_a_presets_algorithm_can_be_switched(algorithm, train):
    run = train("snake-classic-tuned", {"algorithm.name": algorithm}, generations=2)
    assert "elites" not in run.config.tables()["algorithm"] and "sigma" in run.history


def test_the_evolution_strategy_climbs(train):
    run = train(Sphere, {"algorithm.name": "es"}, generations=150, backend="threads")
    assert run.champion == pytest.approx(0.5, abs=0.05)


class Wide(Sphere):
    def __init__(self, inputs=199):
        self.centre, self.networks = 0.5, {"policy": evo.Network((inputs, 100))}


def test_the_evolution_strategy_keeps_a_large_network_in_a_small_file_and_resumes_exactly(train):
    settings = {"algorithm.name": "es", "population": 256}
    whole, part = (train(Wide, settings, generations=count, backend="threads") for count in (3, 2))
    assert len(whole.champion) == 20_000 and whole.path.stat().st_size < 5e6
    assert_same_run(whole, evo.resume(part, generations=3, backend="threads", progress=False))


@pytest.mark.filterwarnings("error")
def test_cma_says_before_it_starts_that_a_large_network_wants_the_evolution_strategy(train):
    with pytest.raises(UserWarning, match=r"algorithm\.name=es"):
        train(Wide, {"algorithm.name": "cma", "task.arguments": {"inputs": 49}})


@given(st.integers(0, 2**63 - 1), st.integers(0, 10**6))
def test_the_three_sets_of_games_never_meet(seed, generation):
    sets = [game_seeds(seed, purpose, 2000, generation) for purpose in (FRESH, VALIDATION, TRAINING)]
    assert sets[0].max() < sets[1].min() and sets[1].max() < sets[2].min() and sets[2].max() < 2**31
    assert len(np.unique(sets)) == 6000
