"""The shape of a multilayer perceptron."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from genomes.errors import InputError, unknown

ACTIVATIONS = ("linear", "relu", "tanh", "sigmoid", "abs")
MAX_LAYERS = 32
MAX_NEURONS = 32_768


class Network(NamedTuple):
    """Layer sizes from inputs to outputs, and what is applied to the hidden and the output neurons."""

    sizes: tuple[int, ...]
    activation: str = "tanh"
    output: str = "linear"
    bias: bool = True

    @property
    def genes(self) -> int:
        return sum((inputs + self.bias) * outputs for inputs, outputs in pairwise(self.sizes))

    def check(self) -> None:
        if not 2 <= len(self.sizes) <= MAX_LAYERS or min(self.sizes) < 1 or sum(self.sizes) > MAX_NEURONS:
            raise InputError(
                f"A network has 2 to {MAX_LAYERS} layers, none empty, and at most {MAX_NEURONS:,} neurons; "
                f"got sizes {list(self.sizes)}."
            )
        for name in (self.activation, self.output):
            if name not in ACTIVATIONS:
                raise unknown("activation", name, ACTIVATIONS)

    def describe(self) -> str:
        biases = "with" if self.bias else "no"
        return f"{'-'.join(map(str, self.sizes))} ({self.activation}, {self.output} outputs, {biases} biases)"


Networks = Mapping[str, Network]
"""The networks of one genome, by name, in the order in which their genes are laid out."""


def gene_count(networks: Networks) -> int:
    return sum(network.genes for network in networks.values())
