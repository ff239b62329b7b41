"""Elman's network: a perceptron in which each hidden layer also sees what it held one step before.

A hidden layer's matrix has a column for each neuron of the layer before it, and then one for each of its own.
"""

from dataclasses import dataclass
from itertools import pairwise

from genomes.errors import InputError
from genomes.forward import Genome
from genomes.jit import clip, packs
from genomes.network import MOST_REMEMBERED, Brain
from genomes.perceptron import FIRST_SIZE, Perceptron, run_layer


class RecurrentBrain(Brain):
    """The neurons of each hidden layer follow a copy of their last values."""

    def run(self, genome: Genome) -> int:
        neurons, gene, start = packs(self.neurons), 0, 0
        for layer in range(FIRST_SIZE + 1, len(self.shape)):
            inputs = self.shape[layer - 1]
            remembered = self.shape[layer] if layer < len(self.shape) - 1 else 0
            for neuron in range(start + inputs, start + inputs + remembered):
                neurons[neuron] = clip(neurons[neuron + remembered], -MOST_REMEMBERED, MOST_REMEMBERED)
            gene = run_layer(self, genome, layer, gene, start, inputs + remembered)
            start += inputs + remembered
        return start


@dataclass(frozen=True)
class Recurrent(Perceptron):
    brain_type = RecurrentBrain

    @property
    def matrices(self) -> list[tuple[int, int]]:
        *hidden, (inputs, outputs) = pairwise(self.sizes)
        return [*((size, before + size) for before, size in hidden), (outputs, inputs)]

    @property
    def stateless(self) -> bool:
        return False

    def check(self) -> None:
        if len(self.sizes) < 3:
            raise InputError("A recurrent network remembers in its hidden layers, and this one has none. Give it one.")
        super().check()

    def describe(self) -> str:
        return f"recurrent {super().describe()}"
