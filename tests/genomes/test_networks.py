import json
import math

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evo.exporting.bundle import bundle
from genomes import InputError, Network, flatten, unflatten
from genomes.activations import ACTIVATIONS
from genomes.forward import forward, new_lanes
from genomes.jit import LANES, maths, reals
from genomes.kinds import from_plain, to_plain
from genomes.network import Scaling
from genomes.policy import Policy

FUNCTIONS = {
    "linear": lambda x: x,
    "relu": lambda x: np.maximum(x, 0),
    "tanh": np.tanh,
    "sigmoid": lambda x: (1 + np.tanh(x / 2)) / 2,
    "abs": np.abs,
}
networks = st.builds(
    Network,
    st.lists(st.integers(1, 11), min_size=2, max_size=5).map(tuple),
    st.sampled_from(ACTIVATIONS),
    st.sampled_from(ACTIVATIONS),
    st.booleans(),
)

run = numba.njit(lambda brain, genome: forward(brain, genome))
all_maths = numba.njit(lambda value: (maths.sin(value), maths.cos(value), maths.exp(value), maths.tanh(value)))


@given(networks, st.integers(0, 1000), st.sampled_from([1, 1000]))
def test_the_forward_pass_is_the_product_of_the_layers(network, seed, scale):
    rng = np.random.default_rng(seed)
    genome, values = scale * rng.normal(size=network.genes), rng.normal(size=network.sizes[0])
    outputs = Policy(network, genome)(values)
    layers = unflatten({"policy": network}, genome)["policy"]
    for layer in layers:
        function = FUNCTIONS[network.output if layer is layers[-1] else network.activation]
        values = function(layer["weights"] @ values + layer.get("biases", 0))
    assert outputs == pytest.approx(values, rel=1e-6, abs=1e-6)


@given(networks, networks)
def test_layers_flatten_back_to_their_genome(first, second):
    both, genome = {"a": first, "b": second}, np.arange(first.genes + second.genes, dtype=float)
    assert np.array_equal(flatten(both, unflatten(both, genome)), genome)


def test_the_articles_network_has_64_weights():
    assert Network((4, 8, 4), bias=False).genes == 64


@pytest.mark.parametrize(("inputs", "cause"), [([1, 2, 3], r"shape \(2,\); got \(3,\)"), ([1, np.nan], "NaN")])
def test_a_policy_refuses_bad_inputs(inputs, cause):
    with pytest.raises(InputError, match=cause):
        Policy(Network((2, 1)), np.zeros(3))(inputs)


@pytest.mark.parametrize("sizes", [(4,), (4, 0, 4), (4, 40_000, 4), (2,) * 33])
def test_a_network_past_the_limits_is_refused(sizes):
    with pytest.raises(InputError, match="2 to 32 layers"):
        Network(sizes).check()


@given(networks, st.sampled_from([32, 64]), st.booleans(), st.integers(0, 1000))
def test_every_lane_gets_the_bits_of_a_pass_of_its_own(network, precision, shares_genome, seed):
    rng = np.random.default_rng(seed)
    scaling = Scaling(*(tuple(rng.normal(size=network.inputs).tolist()) for _ in range(2)))
    network = network.replace(precision=precision, scaling=scaling)
    genomes = network.random_genomes(1 if shares_genome else LANES, rng)
    inputs, brain = rng.normal(size=(LANES, network.inputs)), new_lanes(network)
    brain.neurons[: network.inputs] = inputs.T
    first = run(brain, reals(genomes[0] if shares_genome else genomes.T, precision))
    alone = [Policy(network, genomes[lane % len(genomes)])(inputs[lane]) for lane in range(LANES)]
    assert np.array_equal(brain.neurons[first : first + network.outputs].T, alone)


@given(networks, st.sampled_from([32, 64]), st.integers(0, 1000))
def test_the_pass_gets_the_same_bits_without_numba(network, precision, seed):
    rng, network = np.random.default_rng(seed), network.replace(precision=precision)
    genome, inputs, exported = rng.normal(size=network.genes), 3 * rng.normal(size=network.inputs), {}
    exec(bundle(Policy, type(network)), exported)
    assert np.array_equal(
        eval(f"Policy({network!r}, {genome.tolist()})", exported)(inputs), Policy(network, genome)(inputs)
    )


def test_32_bits_stay_close_to_tanh():
    policy = Policy(Network((1, 1), output="tanh", bias=False, precision=32), [1.0])
    values = np.linspace(-9, 9, 400)
    assert [policy([value])[0] for value in values] == pytest.approx(np.tanh(values), abs=1e-5)


@given(st.floats(-700, 700))
def test_the_vector_maths_is_accurate_and_the_same_compiled(value):
    exact = [getattr(math, name)(value) for name in ("sin", "cos", "exp", "tanh")]
    assert all_maths(value) == all_maths.py_func(value) == pytest.approx(exact, rel=1e-12, abs=1e-12)


@given(networks)
def test_a_network_is_rebuilt_from_plain_data(network):
    network = network.replace(precision=32, scaling=Scaling((0.5,) * network.inputs, (2.0,) * network.inputs))
    assert from_plain(json.loads(json.dumps(to_plain(network)))) == network


def test_a_network_with_too_many_weights_is_refused():
    with pytest.raises(InputError, match="at most 16,777,216 weights"):
        Network((2, 16000, 16000, 1)).check()
