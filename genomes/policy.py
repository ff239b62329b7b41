"""One genome as a function that Python code can call."""

import numpy as np
from numpy.typing import ArrayLike

from genomes.errors import InputError
from genomes.forward import Genome, forward, new_brain
from genomes.jit import kernel, reals
from genomes.network import Brain, Network


@kernel
def _act(brain: Brain, genome: Genome, inputs: np.ndarray, outputs: np.ndarray) -> bool:
    for index in range(len(inputs)):
        if inputs[index] != inputs[index]:
            return False
    for index in range(len(inputs)):
        brain.neurons[index] = float(inputs[index])
    first = forward(brain, genome)
    for index in range(len(outputs)):
        outputs[index] = brain.neurons[first + index]
    return True


class Policy:
    """`policy(inputs)` gives the network's outputs. Call `reset()` between games: the network may remember."""

    def __init__(self, network: Network, genome: Genome) -> None:
        self._brain, self._genome = new_brain(network), reals(genome, network.precision)
        self._shape, self._outputs, self._is_stateless = (network.inputs,), network.outputs, network.stateless
        if np.shape(genome) != (network.genes,):
            raise InputError(f"The genome must have {network.genes} genes; got shape {np.shape(genome)}.")

    def act(self, inputs: ArrayLike) -> np.ndarray:
        values, outputs = np.asarray(inputs, np.float64), np.empty(self._outputs)
        if values.shape != self._shape:
            raise InputError(f"The policy's inputs must have shape {self._shape}; got {values.shape}.")
        if not _act(self._brain, self._genome, values, outputs):
            raise InputError("The policy's inputs hold a NaN.")
        return outputs

    __call__ = act

    @property
    def neurons(self) -> np.ndarray:
        """A copy of every neuron, as the last call left it."""
        return np.array(self._brain.neurons)

    def reset(self) -> None:
        if not self._is_stateless:
            self._brain.neurons[:] = [0.0] * len(self._brain.neurons)
