"""A network of any wiring, as NEAT grows it (Stanley and Miikkulainen, 2002).

Its neurons are numbered: the inputs, a bias that is always 1, the outputs, and then the hidden ones as they came.
Its genome is a row with room to grow: the counts of links and of hidden neurons, each hidden neuron's innovation
number, and then the links. Those are in the order in which they are summed, so a link from a neuron that comes later
carries its value from the step before.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from genomes.activations import activate, activation_number
from genomes.errors import InputError
from genomes.forward import Genome
from genomes.jit import any_lane, clip, gather, inline, numbered, packs, scatter, where, zero
from genomes.network import MAX_NEURONS, MOST_REMEMBERED, Brain, Diagram, Network

LINK_COUNT, NODE_COUNT, FIRST_INNOVATION = range(3)  # places in a genome
LINK = numbered("source", "target", "weight", "enabled")
SHAPE = numbered("inputs", "outputs", "max_nodes", "max_links", "activation", "output", "recurrent")
SPARE_LINKS = 200


@inline
def _place(gene: Any, last: int) -> Any:
    """Within bounds, whatever a genome from elsewhere holds."""
    return where(gene > 0, where(gene > last, last, gene), 0)


class GraphBrain(Brain):
    def run(self, genome: Genome) -> int:
        """Each lane may be wired in its own way. They go link by link together, which spares the processor guesses."""
        shape, neurons, genes = self.shape, packs(self.neurons), packs(genome)
        bias = shape[SHAPE.inputs]
        last_output = bias + shape[SHAPE.outputs]
        last_neuron, first_link = last_output + shape[SHAPE.max_nodes], FIRST_INNOVATION + shape[SHAPE.max_nodes]
        links, total = genes[LINK_COUNT], zero(neurons)
        neurons[bias] = total + 1.0
        for index in range(shape[SHAPE.max_links]):
            if not any_lane(links > index):
                break
            link = first_link + len(LINK) * index
            source, target = _place(genes[link + LINK.source], last_neuron), genes[link + LINK.target]
            total += genes[link + LINK.weight] * genes[link + LINK.enabled] * gather(neurons, source)
            next_link = first_link + len(LINK) * min(index + 1, shape[SHAPE.max_links] - 1)
            is_complete = (links == index + 1) | ((links > index + 1) & (genes[next_link + LINK.target] != target))
            if any_lane(is_complete):
                value, is_hidden = activate(shape[SHAPE.output], total), target > last_output
                if any_lane(is_complete & is_hidden):
                    value = where(is_hidden, activate(shape[SHAPE.activation], total), value)
                if shape[SHAPE.recurrent]:
                    value = clip(value, -MOST_REMEMBERED, MOST_REMEMBERED)
                # A lane that is not ready sets its bias to 1 again.
                scatter(neurons, where(is_complete, _place(target, last_neuron), bias), where(is_complete, value, 1.0))
                total = where(is_complete, 0.0, total)
        return bias + 1


@dataclass(frozen=True)
class Graph(Network):
    """Its inputs and outputs, and the most hidden neurons and links that it may grow."""

    ends: tuple[int, int]
    max_nodes: int
    max_links: int
    activation: str = "tanh"
    output: str = "linear"
    recurrent: bool = False

    brain_type = GraphBrain

    def __post_init__(self) -> None:
        object.__setattr__(self, "ends", tuple(map(int, self.ends)))

    @classmethod
    def between(
        cls,
        inputs: int,
        outputs: int,
        *,
        max_nodes: int = 64,
        max_links: int | None = None,
        activation: str = "tanh",
        output: str = "linear",
        recurrent: bool = False,
        precision: int = 64,
    ) -> Self:
        max_links = (inputs + 1) * outputs + SPARE_LINKS if max_links is None else max_links
        return cls((inputs, outputs), max_nodes, max_links, activation, output, recurrent, precision=precision)

    @property
    def inputs(self) -> int:
        return self.ends[0]

    @property
    def outputs(self) -> int:
        return self.ends[1]

    @property
    def first_link(self) -> int:
        """Its place in a genome."""
        return FIRST_INNOVATION + self.max_nodes

    @property
    def genes(self) -> int:
        return self.first_link + len(LINK) * self.max_links

    @property
    def neurons(self) -> int:
        return self.inputs + 1 + self.outputs + self.max_nodes

    @property
    def stateless(self) -> bool:
        return not self.recurrent

    def brain_shape(self) -> list[int]:
        activations = map(activation_number, (self.activation, self.output))
        return [self.inputs, self.outputs, self.max_nodes, self.max_links, *activations, int(self.recurrent)]

    def check(self) -> None:
        fewest = (self.inputs + 1) * self.outputs
        if min(self.ends) < 1 or self.max_nodes < 0 or self.neurons > MAX_NEURONS or self.max_links < fewest:
            raise InputError(
                f"A graph has at most {MAX_NEURONS:,} neurons, and room for the {fewest:,} links that it starts with; "
                f"got max_nodes = {self.max_nodes} and max_links = {self.max_links}."
            )
        self.brain_shape()
        super().check()

    def describe(self) -> str:
        kind = "recurrent graph" if self.recurrent else "graph"
        limits = f"at most {self.max_nodes} hidden neurons and {self.max_links} links"
        return f"{kind} from {self.inputs} to {self.outputs} ({self.activation}, {self.output} outputs, {limits})"

    def random_genomes(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """The minimal start: a link to each output from each input and from the bias."""
        sources = np.arange(self.inputs + 1)
        genomes, size = np.zeros((count, self.genes)), len(sources) * self.outputs
        links = np.ones((count, self.outputs, len(sources), len(LINK)))
        links[..., LINK.source], links[..., LINK.target] = sources, len(sources) + np.arange(self.outputs)[:, None]
        links[..., LINK.weight] = rng.uniform(-1, 1, links.shape[:-1])
        genomes[:, LINK_COUNT] = size
        genomes[:, self.first_link :][:, : size * len(LINK)] = links.reshape(count, -1)
        return genomes

    def check_genomes(self, genomes: np.ndarray) -> None:
        """Raises `InputError` unless their counts and their links are within bounds."""
        links, nodes = genomes[:, LINK_COUNT], genomes[:, NODE_COUNT]
        ends = genomes[:, self.first_link :].reshape(len(genomes), -1, len(LINK))[..., [LINK.source, LINK.target]]
        for values, most in ((links, self.max_links), (nodes, self.max_nodes), (ends, self.neurons - 1)):
            if not np.isin(values, range(most + 1)).all():
                raise InputError(f"That is not the genome of a {self.describe()}. Take one from a run of NEAT.")

    def arrays(self, genome: np.ndarray) -> dict[str, np.ndarray]:
        links = genome[self.first_link :].reshape(-1, len(LINK))[: int(genome[LINK_COUNT])]
        return {
            "innovations": genome[FIRST_INNOVATION:][: int(genome[NODE_COUNT])],
            "sources": links[:, LINK.source].astype(int),
            "targets": links[:, LINK.target].astype(int),
            "weights": links[:, LINK.weight],
            "enabled": links[:, LINK.enabled] != 0,
        }

    def diagram(self, genome: np.ndarray) -> Diagram:
        self.check_genomes(genome[None])
        arrays, first_output = self.arrays(genome), self.inputs + 1
        sources, targets, weights = (arrays[name][arrays["enabled"]] for name in ("sources", "targets", "weights"))
        outputs = range(first_output, first_output + self.outputs)
        depths = dict.fromkeys(range(first_output), 0)
        for target in dict.fromkeys(arrays["targets"].tolist()):
            if target not in outputs:
                depths[target] = 1 + max((depths.get(source, 0) for source in sources[targets == target]), default=0)
        columns = [[each for each in depths if depths[each] == depth] for depth in range(max(depths.values()) + 1)]
        return Diagram([*columns, list(outputs)], sources, targets, weights)
