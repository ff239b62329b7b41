"""Evolved players: each kind of robot has a network, whose highest output among the options offered wins."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from envs.crawl.engine.rules import FACTORY
from envs.crawl.networks.sensors import CHOICES, sense_crew, sense_factory
from envs.crawl.players.mind import OPTIONS, SEARCH, WAIT, Menu, Mind, Unit, offers
from genomes.forward import Genome, forward
from genomes.jit import floats, helper, integers
from genomes.network import Network
from genomes.perceptron import PerceptronBrain


class Brains(NamedTuple):
    """A perceptron for each kind of robot, in few arrays: kernels copy their arguments at every call."""

    neurons: Any
    shapes: Any  # one after another
    bounds: Any  # for each kind, where its genes start and where its shape starts; then where the last ones end


def new_brains(networks: Sequence[Network]) -> Brains:
    shapes: list[int] = []
    bounds = [0, 0]
    for network in networks:
        shapes += network.brain_shape()
        bounds += [bounds[-2] + network.genes, len(shapes)]
    room = max((network.neurons for network in networks), default=0)
    return Brains(floats([0.0] * room), integers(shapes), integers(bounds))


@helper
def choose_by_network(mind: Mind, unit: Unit, menu: Menu, brains: Brains, genome: Genome, truce: int) -> int:
    kind = unit.robot.kind
    shape = brains.shapes[brains.bounds[2 * kind + 1] : brains.bounds[2 * kind + 3]]
    brain = PerceptronBrain(brains.neurons, shape, brains.neurons[:0])
    if kind == FACTORY:
        sense_factory(mind, menu, brain.neurons)
    else:
        sense_crew(mind, unit.robot, menu, brain.neurons)
    if kind == FACTORY and mind.now.step < truce:  # after sensing, so that it is the second choice that is trained
        menu.offered &= ~(1 << SEARCH)
    output, best, best_score = forward(brain, genome[brains.bounds[2 * kind] :]), WAIT, -math.inf
    for option in range(len(OPTIONS)):
        if CHOICES[kind] >> option & 1:
            if offers(menu, option) and brain.neurons[output] > best_score:
                best, best_score = option, brain.neurons[output]
            output += 1
    return best
