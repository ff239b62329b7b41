"""Networks that remember, networks that grow, and inputs in any units."""

import gymnasium
import h5py
import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same_run, load_without_numba, results_of
from toy_games import Kitchen, Nim, recall, xor
from toy_tasks import Sphere

import evo
from envs.snake.game import Game
from envs.snake.rules import DIRECTIONS, Board
from evo.algorithms.neat import Neat
from evo.algorithms.results import Results, best_first
from evo.seeds import VALIDATION, game_seeds
from evo.training.scaling import scaling_for
from genomes.forward import forward, new_lanes
from genomes.graph import Graph
from genomes.jit import LANES, reals
from genomes.policy import Policy

RECURRENT, NEAT = {"network.recurrent": True}, {"algorithm.name": "neat"}
KINDS = pytest.mark.parametrize("kind", [RECURRENT, NEAT, NEAT | RECURRENT], ids=["recurrent", "neat", "both"])
ONE_TO_ONE = {"task.inputs": 1, "task.outputs": 1}

run_in_lanes = numba.njit(lambda brain, weights: forward(brain, weights))


@KINDS
@pytest.mark.parametrize(
    ("source", "settings"), [("snake-classic-tuned", {}), ("cartpole", {}), (Nim, {}), (recall, ONE_TO_ONE)]
)
def test_each_kind_resumes_exactly_on_each_game(source, settings, kind, train):
    whole, part = (train(source, settings | kind, generations=count, workers=count % 2 + 1) for count in (9, 4))
    assert_same_run(whole, evo.resume(part.path, generations=9, progress=False))


def snake_score(act, seed):
    game = Game(Board(6, 6), seed)
    while not game.done:
        game.step(DIRECTIONS.index(act(game.position().body.tolist(), game.position().food)))
    return game.snake.score


def kitchen_score(act, seed):
    game, inputs = Kitchen(seed=seed), np.zeros(3)
    game.reset()
    for _ in range(40):
        if not game.done:
            game.observe(inputs)
            game.step(act(inputs))
    return game.score


@KINDS
@pytest.mark.parametrize(
    ("source", "settings", "score"),
    [
        *(
            ("snake-classic-tuned", {"task.rows": 6, "task.columns": 6, "task.sensors": each}, snake_score)
            for each in ("article", "rays", "moves")
        ),
        (Kitchen, {}, kitchen_score),
        (recall, ONE_TO_ONE, recall),
    ],
)
def test_a_loaded_or_exported_player_scores_what_training_measured(source, settings, score, kind, train):
    run = train(source, settings | kind, generations=8)
    agent, exported = evo.load_agent(run.path), load_without_numba(evo.export(run.path, "agent.py"))
    for act, reset in ((agent.act, agent.reset), (exported["act"], exported["reset"])):
        scores = [reset() or score(act, seed) for seed in game_seeds(0, VALIDATION, 8).tolist()]
        assert np.mean(scores) == pytest.approx(run.validation["score"], abs=1e-12)


@pytest.mark.parametrize(("kind", "least", "most"), [({}, 0.35, 0.65), (RECURRENT, 1, 1), (NEAT | RECURRENT, 1, 1)])
def test_only_a_recurrent_network_recalls_a_sign(kind, least, most):
    run = evo.train(recall, settings=ONE_TO_ONE | kind, generations=20, progress=False)
    assert least <= run.test["mean_score"] <= most


def test_a_recurrent_layer_sees_its_inputs_and_then_its_own_last_values(train):
    run = train(Kitchen, RECURRENT | {"network.scale_inputs": False}, generations=1)
    with h5py.File(run.path) as file:
        hidden, output = ({name: data[...] for name, data in file[f"best/layers/{at}"].items()} for at in range(2))
    agent, memory = evo.load_agent(run), np.zeros(8)
    for inputs in np.random.default_rng(0).normal(size=(5, 3)):
        memory = np.tanh(hidden["weights"] @ [*inputs, *memory] + hidden["biases"])
        assert agent(inputs) == pytest.approx(output["weights"] @ memory + output["biases"], abs=1e-3)


def grown(network, seed, generations=25):
    neat, rng = Neat(20, network.genes, network, add_node=0.5, add_link=1), np.random.default_rng(seed)
    for _ in range(generations):
        genomes, scores = neat.ask(rng), rng.normal(size=(20, 1))
        neat.tell(genomes, Results(["score"], scores, scores, np.ones(20), best_first(*scores.T)))
        assert neat.quotas.sum() == 20 and neat.quotas.min() >= 0
    return genomes


@given(st.integers(1, 4), st.integers(1, 3), st.booleans(), st.integers(0, 1000))
def test_a_grown_graph_is_sound_and_its_arrays_say_what_it_computes(inputs, outputs, recurrent, seed):
    network = Graph.between(inputs, outputs, recurrent=recurrent, max_nodes=6, max_links=30)
    genome = grown(network, seed)[0]
    arrays, policy, neurons = network.arrays(genome), Policy(network, genome), np.zeros(network.neurons)
    links = list(zip(arrays["sources"], arrays["targets"], arrays["weights"] * arrays["enabled"], strict=True))
    assert len({link[:2] for link in links}) == len(links) <= 30 and arrays["targets"].min() > inputs
    for values in np.random.default_rng(seed).normal(size=(3, inputs)):
        neurons[:] = neurons if recurrent else np.nan  # with no memory, none may be read before it is written
        neurons[: inputs + 1] = *values, 1
        for target in dict.fromkeys(arrays["targets"]):
            total = sum(weight * neurons[source] for source, end, weight in links if end == target)
            neurons[target] = total if target <= inputs + outputs else np.tanh(total)
        assert policy(values) == pytest.approx(neurons[inputs + 1 :][:outputs])


@given(st.booleans(), st.sampled_from([32, 64]), st.booleans(), st.integers(0, 1000))
def test_graphs_in_lanes_get_the_bits_of_a_pass_of_their_own(recurrent, precision, shares_genome, seed):
    network = Graph.between(3, 2, recurrent=recurrent, max_nodes=6, max_links=24, output="abs", precision=precision)
    genomes = np.vstack([grown(network, seed, generations)[:4] for generations in (1, 3, 9, 25)])
    genomes = genomes[-1:] if shares_genome else genomes
    brain, weights = new_lanes(network), reals(genomes[0] if shares_genome else genomes.T, precision)
    policies = [Policy(network, genomes[lane % len(genomes)]) for lane in range(LANES)]
    for inputs in np.random.default_rng(seed).normal(size=(3, LANES, 3)):
        brain.neurons[:3] = inputs.T
        first = run_in_lanes(brain, weights)
        assert np.array_equal(brain.neurons[first : first + 2].T, [*map(Policy.act, policies, inputs)])


def test_the_same_mutation_gets_the_same_innovation_number_in_any_run():
    network = Graph.between(1, 1)
    first, second = (
        {number for genome in grown(network, seed, 2) for number in network.arrays(genome)["innovations"]}
        for seed in (1, 2)
    )
    assert first == second and len(first) == 2


def test_neat_solves_xor_by_growing_and_charts_its_species(train):
    settings = NEAT | {"task.inputs": 2, "task.outputs": 1, "population": 150, "training.games": 1}
    run = train(xor, settings, generations=40, backend="threads")
    assert run.test["mean_right"] == 4 and run.history["nodes"][0] == 0 < run.history["nodes"][-1]
    assert run.history["links"][0] == 3 and 4 <= run.history["species"][-20:].mean() <= 20 and not run.notes
    chart = evo.plot(run, out="chart.svg").read_text()
    assert all(f"<!-- {name} -->" in chart for name in ("species", "nodes", "links"))


def test_a_graph_that_reaches_its_size_limit_is_reported(train, cli):
    assert "size limit of 1 hidden" in cli("inspect", train("cartpole", NEAT | {"network.max_nodes": 1}).path)


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        ("crawl", RECURRENT, "Maze Crawler takes only perceptrons"),
        ("crawl", NEAT, "Maze Crawler takes only perceptrons"),
        (Sphere, NEAT, "sets networks of its own"),
        ("cartpole", RECURRENT | {"network.hidden": []}, "remembers in its hidden layers"),
        ("cartpole", NEAT | {"network.hidden": [4]}, r"network\.hidden"),
        ("cartpole", {"network": {"kind": "graph"}}, r"algorithm\.name=neat"),
        ("snake-classic", {"network.scale_inputs": True}, "right size already"),
    ],
)
def test_a_game_that_cannot_take_a_network_says_so(source, settings, cause, train):
    with pytest.raises(evo.InputError, match=cause):
        train(source, settings)


def in_millimetres():
    return gymnasium.wrappers.TransformObservation(
        gymnasium.make("CartPole-v1"), lambda seen: seen * [1000, 1000, 1, 1], None
    )


def test_inputs_in_other_units_change_nothing(train):
    settings = {"population": 20, "task.max_steps": 100}
    usual, scaled = (
        train(make, settings, generations=3) for make in (lambda: gymnasium.make("CartPole-v1"), in_millimetres)
    )
    np.testing.assert_equal(usual.history | {"seconds": 0}, scaled.history | {"seconds": 0})
    seen = np.array([0.1, -0.2, 0.03, 0.1])
    assert evo.load_agent(usual).policy(seen) == pytest.approx(
        evo.load_agent(scaled.path).policy(seen * [1000, 1000, 1, 1])
    )


def test_a_picture_of_bytes_saturates_no_neuron_and_flags_stay_as_they_are():
    rng = np.random.default_rng(0)
    pictures = rng.integers(0, 256, (500, 900)).astype(float)
    pictures[:, :300] = 0
    offsets, factors = scaling_for(pictures)
    sums = (rng.integers(0, 256, (50, 900)) - offsets) * factors @ rng.uniform(-1, 1, (900, 8))
    assert sums.std() < 6
    assert scaling_for(rng.integers(0, 2, (50, 3)).astype(float)) == ((0, 0, 0), (1, 1, 1))


def test_a_recurrent_snake_neither_keeps_answers_nor_skips_cycles():
    """A network that turns by a clock of its own comes back to a position, and yet goes elsewhere from it."""
    settings = RECURRENT | {"task.rows": 6, "task.columns": 6, "task.mode": "simple"}
    genomes = 3 * np.random.default_rng(0).normal(size=(20, 140))
    measured = results_of("snake-classic-tuned", genomes, [5], settings, testing=True)["score"][:, 0]
    for genome, expected in zip(genomes, measured, strict=True):
        game, agent = (
            Game(Board(6, 6, False), 5),
            evo.load_agent(evo.with_genome("snake-classic-tuned", genome, settings)),
        )
        while not game.done:
            game.step(agent.choose(game.snake))
        assert game.snake.score == expected


@pytest.mark.parametrize("kind", [{"network.activation": "linear"}, NEAT], ids=["layers", "graph"])
def test_a_memory_that_feeds_on_itself_stays_finite(kind):
    network = evo.players.run_like(Kitchen, RECURRENT | kind).networks["policy"]
    for genome in grown(network, 0) if kind is NEAT else 5 * network.random_genomes(20, np.random.default_rng(0)):
        policy = Policy(network, genome)
        assert np.isfinite([policy([1, 1, 1]) for _ in range(1000)]).all()


def test_neat_starts_from_a_graph_and_from_no_other_array(train):
    run = train("cartpole", NEAT)
    assert train("cartpole", NEAT | {"start_from": run}, generations=1).validation["score"] >= run.validation["score"]
    with pytest.raises(evo.InputError, match="not the genome of a graph"):
        train("cartpole", NEAT | {"start_from": run.champion + 1e6})
