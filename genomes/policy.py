"""One genome as a function that Python code can call."""

import numpy as np
from numpy.typing import ArrayLike

from genomes.errors import InputError
from genomes.forward import Brain, Genome, forward, new_brain
from genomes.jit import floats, kernel
from genomes.network import Network


@kernel
def _run(brain: Brain, genome: Genome, inputs: np.ndarray, outputs: np.ndarray) -> bool:
    for index in range(len(inputs)):
        brain.neurons[index] = float(inputs[index])
        if inputs[index] != inputs[index]:
            return False
    first = forward(brain, genome)
    for index in range(len(outputs)):
        outputs[index] = brain.neurons[first + index]
    return True


class Policy:
    """`policy(inputs)` gives the network's outputs."""

    def __init__(self, network: Network, genome: Genome) -> None:
        self._brain, self._genome = new_brain(network), floats(genome)
        self._shape, self._outputs = network.sizes[:1], network.sizes[-1]
        if len(self._genome) != network.genes:
            raise InputError(f"The genome must have {network.genes} genes; got {len(self._genome)}.")

    def act(self, inputs: ArrayLike) -> np.ndarray:
        values, outputs = np.asarray(inputs, np.float64), np.empty(self._outputs)
        if values.shape != self._shape:
            raise InputError(f"The policy's inputs must have shape {self._shape}; got {values.shape}.")
        if not _run(self._brain, self._genome, values, outputs):
            raise InputError("The policy's inputs hold a NaN.")
        return outputs

    __call__ = act

    def reset(self) -> None:
        """Nothing is remembered between calls."""
