import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genomes import InputError, Network, flatten, unflatten
from genomes.network import ACTIVATIONS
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
