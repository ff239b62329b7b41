"""The forward pass. Sums are taken in one fixed order, so compiled and exported players agree to the bit."""

import math
from typing import Any

from genomes.jit import Record, array, helper, inline, new, unsigned
from genomes.network import ACTIVATIONS, MAX_LAYERS, MAX_NEURONS, Network

Genome = Any  # a flat array of floats; a list in an exported agent
LINEAR, RELU, TANH, SIGMOID, ABS = range(len(ACTIVATIONS))
BLOCK = 4  # neurons summed side by side, so that no addition waits for the one before


class Brain(Record):
    """A network's shape, and room for its neurons' values. The inputs go at the start of `neurons`."""

    layers: int
    sizes: list[int] = array(int, MAX_LAYERS)
    activation: int
    output: int
    bias: int
    first_gene: int
    neurons: list[float] = array(float, MAX_NEURONS + BLOCK)


def wire(brain: Brain, network: Network, first_gene: int = 0) -> None:
    """Gives `brain` the shape of `network`, whose weights start at `first_gene` in the genome."""
    network.check()
    brain.layers, brain.bias, brain.first_gene = len(network.sizes), int(network.bias), first_gene
    brain.activation, brain.output = ACTIVATIONS.index(network.activation), ACTIVATIONS.index(network.output)
    brain.sizes[: len(network.sizes)] = network.sizes


def new_brain(network: Network) -> Brain:
    brain = new(Brain)
    wire(brain, network)
    return brain


@inline
def _tanh(value: float) -> float:
    if value > 20.0:
        return 1.0
    return 1.0 - 2.0 / (math.exp(2.0 * value) + 1.0)  # a third of the time of math.tanh


@inline
def _activate(brain: Brain, kind: int, start: int, count: int) -> None:
    if kind == LINEAR:
        return
    for neuron in range(count):
        value = brain.neurons[unsigned(start + neuron)]
        if kind == RELU:
            value = value if value > 0.0 else 0.0
        elif kind == ABS:
            value = abs(value)
        elif kind == TANH:
            value = _tanh(value)
        else:
            value = 0.5 + 0.5 * _tanh(0.5 * value)
        brain.neurons[unsigned(start + neuron)] = value


@inline
def _weigh(brain: Brain, genome: Genome, gene: int, start: int, inputs: int, outputs: int) -> None:
    """One layer's weighted sums, written just after its inputs. A short last block repeats its last row."""
    neurons, last_row = brain.neurons, gene + (outputs - 1) * inputs
    for block in range(0, outputs, BLOCK):
        row_a = gene + block * inputs
        row_b = min(row_a + inputs, last_row)
        row_c = min(row_b + inputs, last_row)
        row_d = min(row_c + inputs, last_row)
        a = b = c = d = 0.0
        for source in range(inputs):
            value = neurons[unsigned(start + source)]
            a += genome[unsigned(row_a + source)] * value
            b += genome[unsigned(row_b + source)] * value
            c += genome[unsigned(row_c + source)] * value
            d += genome[unsigned(row_d + source)] * value
        target = start + inputs + block
        neurons[unsigned(target)], neurons[unsigned(target + 1)] = a, b
        neurons[unsigned(target + 2)], neurons[unsigned(target + 3)] = c, d


@helper
def forward(brain: Brain, genome: Genome) -> int:
    """Runs the network on the inputs in `brain.neurons`. Returns the index there of the first output."""
    gene, start = brain.first_gene, 0
    for layer in range(1, brain.layers):
        inputs, outputs = brain.sizes[layer - 1], brain.sizes[layer]
        _weigh(brain, genome, gene, start, inputs, outputs)
        gene += inputs * outputs
        start += inputs
        if brain.bias:
            for neuron in range(outputs):
                brain.neurons[unsigned(start + neuron)] += genome[unsigned(gene + neuron)]
            gene += outputs
        _activate(brain, brain.output if layer == brain.layers - 1 else brain.activation, start, outputs)
    return start
