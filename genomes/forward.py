"""Runs any kind of network, in one game or in a lane for each of many.

Sums are taken in one fixed order, so compiled, vectorised and exported players agree to the bit.
"""

from typing import Any

import numpy as np

from genomes.jit import LANES, helper, integers, packs, reals, run_own_pass
from genomes.network import Brain, Network

Genome = Any  # a flat array, or a list in an exported agent; for a brain with lanes, also an array with a column each


def new_brain(network: Network) -> Brain:
    """Room to run `network` in one game at a time. Threads cannot share it."""
    network.check()
    scaling = [number for pair in zip(*network.scaling or (), strict=True) for number in pair]
    neurons = reals([0.0] * network.neurons, network.precision)
    return network.brain_type(neurons, integers(network.brain_shape()), reals(scaling, network.precision))


def new_lanes(network: Network) -> Brain:
    """A brain whose `neurons` have a column for each of `LANES` games."""
    return new_brain(network)._replace(neurons=reals(np.zeros((network.neurons, LANES)), network.precision))


@helper
def forward(brain: Brain, genome: Genome) -> int:
    """Runs the network on the inputs at the start of `brain.neurons`. Returns the index there of the first output."""
    neurons, scaling = packs(brain.neurons), packs(brain.scaling)
    for index in range(len(brain.scaling) // 2):
        neurons[index] = (neurons[index] - scaling[2 * index]) * scaling[2 * index + 1]
    return run_own_pass(brain, genome)
