"""The multilayer perceptron. Its genes are, for each layer, an (outputs, inputs) matrix row by row, then the biases."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, ClassVar, Self

import numpy as np

from genomes.activations import activate, activation_number
from genomes.errors import InputError
from genomes.forward import Genome
from genomes.jit import inline, is_single, lane_count, packs, zero
from genomes.network import MAX_NEURONS, Brain, Diagram, Network

MAX_LAYERS = 32
BLOCK = 4  # neurons summed side by side, so that no addition waits for the one before
HIDDEN_ACTIVATION, OUTPUT_ACTIVATION, HAS_BIAS, FIRST_SIZE = range(4)  # places in a brain's shape


@inline
def _weigh(neurons: Any, genes: Any, gene: int, start: int, inputs: int, outputs: int) -> None:
    """A layer's weighted sums, written just after its inputs."""
    first = start + inputs
    fills_registers = lane_count(neurons) > 1 and not is_single(zero(neurons))  # so that a block would not fit
    in_blocks = 0 if fills_registers else outputs - outputs % BLOCK
    for neuron in range(0, in_blocks, BLOCK):
        row = gene + neuron * inputs
        sum_a = sum_b = sum_c = sum_d = zero(neurons)
        for source in range(inputs):
            value = neurons[start + source]
            sum_a += genes[row + source] * value
            sum_b += genes[row + inputs + source] * value
            sum_c += genes[row + 2 * inputs + source] * value
            sum_d += genes[row + 3 * inputs + source] * value
        place = first + neuron
        neurons[place], neurons[place + 1], neurons[place + 2], neurons[place + 3] = sum_a, sum_b, sum_c, sum_d
    for neuron in range(in_blocks, outputs):
        total = zero(neurons)
        for source in range(inputs):
            total += genes[gene + neuron * inputs + source] * neurons[start + source]
        neurons[first + neuron] = total


@inline
def run_layer(brain: Brain, genome: Genome, layer: int, gene: int, start: int, inputs: int) -> int:
    """Fills the layer whose inputs lie at `start`, and whose genes at `gene`. Returns where the next genes lie."""
    neurons, genes, outputs = packs(brain.neurons), packs(genome), brain.shape[layer]
    activation = brain.shape[OUTPUT_ACTIVATION if layer == len(brain.shape) - 1 else HIDDEN_ACTIVATION]
    has_bias, first, biases = brain.shape[HAS_BIAS], start + inputs, gene + inputs * outputs
    _weigh(neurons, genes, gene, start, inputs, outputs)
    for neuron in range(outputs):
        total = neurons[first + neuron]
        neurons[first + neuron] = activate(activation, total + genes[biases + neuron] if has_bias else total)
    return biases + has_bias * outputs


class PerceptronBrain(Brain):
    def run(self, genome: Genome) -> int:
        gene = start = 0
        for layer in range(FIRST_SIZE + 1, len(self.shape)):
            inputs = self.shape[layer - 1]
            gene = run_layer(self, genome, layer, gene, start, inputs)
            start += inputs
        return start


@dataclass(frozen=True)
class Perceptron(Network):
    """Layer sizes from inputs to outputs, and what is applied to the hidden and to the output neurons."""

    sizes: tuple[int, ...]
    activation: str = "tanh"
    output: str = "linear"
    bias: bool = True

    brain_type: ClassVar[type[Brain]] = PerceptronBrain

    def __post_init__(self) -> None:
        object.__setattr__(self, "sizes", tuple(map(int, self.sizes)))

    @classmethod
    def between(
        cls,
        inputs: int,
        outputs: int,
        *,
        hidden: Sequence[int] = (8,),
        activation: str = "tanh",
        output: str = "linear",
        bias: bool = True,
        precision: int = 64,
    ) -> Self:
        return cls((inputs, *hidden, outputs), activation, output, bias, precision=precision)

    @property
    def inputs(self) -> int:
        return self.sizes[0]

    @property
    def outputs(self) -> int:
        return self.sizes[-1]

    @property
    def matrices(self) -> list[tuple[int, int]]:
        """The shape of each layer's weights."""
        return [(outputs, inputs) for inputs, outputs in pairwise(self.sizes)]

    @cached_property
    def genes(self) -> int:
        return sum(rows * (columns + self.bias) for rows, columns in self.matrices)

    @property
    def neurons(self) -> int:
        return sum(columns for _, columns in self.matrices) + self.outputs

    def brain_shape(self) -> list[int]:
        return [activation_number(self.activation), activation_number(self.output), int(self.bias), *self.sizes]

    def check(self) -> None:
        if not 2 <= len(self.sizes) <= MAX_LAYERS or min(self.sizes) < 1 or sum(self.sizes) > MAX_NEURONS:
            raise InputError(
                f"A network has 2 to {MAX_LAYERS} layers, none empty, and at most {MAX_NEURONS:,} neurons; "
                f"got sizes {list(self.sizes)}."
            )
        self.brain_shape()
        super().check()

    def describe(self) -> str:
        biases = "with" if self.bias else "no"
        return f"{'-'.join(map(str, self.sizes))} ({self.activation}, {self.output} outputs, {biases} biases)"

    def arrays(self, genome: np.ndarray) -> dict[str, np.ndarray]:
        parts, rest = {}, genome
        for layer, (rows, columns) in enumerate(self.matrices):
            weights, rest = np.split(rest, [rows * columns])
            parts[f"{layer}/weights"] = weights.reshape(rows, columns)
            if self.bias:
                parts[f"{layer}/biases"], rest = np.split(rest, [rows])
        return parts

    def diagram(self, genome: np.ndarray) -> Diagram:
        arrays, starts = self.arrays(genome), [0, *accumulate(columns for _, columns in self.matrices)]
        columns = [list(range(start, start + size)) for start, size in zip(starts, self.sizes, strict=True)]
        ends, weights = [], [arrays[f"{layer}/weights"] for layer in range(len(self.matrices))]
        for (before, after), matrix in zip(pairwise(columns), weights, strict=True):
            seen = (before + after)[: matrix.shape[1]]  # a recurrent layer's matrix goes on to its own neurons
            ends.append(np.reshape(np.meshgrid(seen, after), (2, -1)))
        sources, targets = np.hstack(ends)
        return Diagram(columns, sources, targets, np.concatenate([matrix.ravel() for matrix in weights]))
