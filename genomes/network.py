"""The Network contract. A new kind of network is one file beside this one, and one line in `kinds.py`."""

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from genomes.errors import InputError

MAX_GENES = 1 << 24
MAX_NEURONS = 32_768
MOST_REMEMBERED = 1e6  # by a neuron: fed back through a linear or a ReLU one, a value could grow without end


class Scaling(NamedTuple):
    """A network sees each input as `(input - offset) * factor`."""

    offsets: tuple[float, ...]
    factors: tuple[float, ...]


class Brain(NamedTuple):
    """A network as compiled code holds it. Each kind has a subclass, whose `run(genome)` is its forward pass."""

    neurons: Any  # the inputs come first; all that the network remembers is here too
    shape: Any  # whole numbers, which mean what the kind says
    scaling: Any  # each input's offset and factor in turn, or nothing


class Diagram(NamedTuple):
    """What a drawing needs. Neurons go by their places in a brain's `neurons`."""

    columns: list[list[int]]  # from the inputs, with a bias after them if there is one, to the outputs
    sources: np.ndarray  # of each link
    targets: np.ndarray
    weights: np.ndarray


@dataclass(frozen=True, kw_only=True)
class Network:
    """The shape of a genome, and what its genes mean.

    `Network((4, 8, 2), activation="tanh", output="linear", bias=True)` makes the usual kind, a `Perceptron`.

    Attributes:
        precision: The bits of its arithmetic, 64 or 32. Genomes are stored with 64 either way.
        scaling: Applied to the inputs by the forward pass itself.
    """

    precision: int = 64
    scaling: Scaling | None = None

    brain_type: ClassVar[type[Brain]]

    def __new__(cls, *_: Any, **__: Any) -> "Network":
        if cls is not Network:
            return super().__new__(cls)
        from genomes.perceptron import Perceptron

        return super().__new__(Perceptron)

    @classmethod
    def between(cls, inputs: int, outputs: int) -> Self:
        """A network with these ends. A kind's further arguments are its `[network]` settings."""
        raise NotImplementedError

    @property
    def inputs(self) -> int:
        raise NotImplementedError

    @property
    def outputs(self) -> int:
        raise NotImplementedError

    @property
    def genes(self) -> int:
        raise NotImplementedError

    @property
    def neurons(self) -> int:
        """How many numbers a brain needs."""
        raise NotImplementedError

    @property
    def stateless(self) -> bool:
        """Whether its outputs depend on the present inputs alone."""
        return True

    def brain_shape(self) -> list[int]:
        raise NotImplementedError

    def describe(self) -> str:
        raise NotImplementedError

    def arrays(self, genome: np.ndarray) -> dict[str, np.ndarray]:
        """The genome as people read it in a checkpoint, by paths such as "0/weights"."""
        raise NotImplementedError

    def diagram(self, genome: np.ndarray) -> Diagram:
        raise NotImplementedError

    def random_genomes(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return rng.uniform(-1, 1, (count, self.genes))

    def replace(self, **changes: Any) -> Self:
        return dataclasses.replace(self, **changes)

    def check(self) -> None:
        """Raises `InputError` past a limit. Compiled code relies on it."""
        if self.genes > MAX_GENES:
            raise InputError(f"A network has at most {MAX_GENES:,} weights; {self.describe()} has {self.genes:,}.")
        if self.precision not in (32, 64):
            raise InputError(f"A network's precision is 32 or 64 bits; got {self.precision!r}.")
        for numbers in self.scaling or ():
            if len(numbers) != self.inputs or not all(map(math.isfinite, numbers)):
                raise InputError(f"A network's scaling needs a finite number for each of its {self.inputs} inputs.")


Networks = Mapping[str, Network]
"""The networks of one genome, by name, in the order in which their genes are laid out."""


def gene_count(networks: Networks) -> int:
    return sum(network.genes for network in networks.values())
