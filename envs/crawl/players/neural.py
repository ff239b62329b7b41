"""Evolved players: each kind of robot has a network, whose highest output among the options offered wins."""

import math
from collections.abc import Sequence

from envs.crawl.players.mind import OPTIONS, SEARCH, WAIT, Menu, Mind, Unit, offers
from envs.crawl.rules import FACTORY
from envs.crawl.sensors import CHOICES, sense_crew, sense_factory
from genomes.forward import Brain, Genome, forward, wire
from genomes.jit import Record, array, helper, new
from genomes.network import Network


class Brains(Record):
    by_kind: list[Brain] = array(Brain, 4)


def new_brains(networks: Sequence[Network]) -> Brains:
    brains, gene = new(Brains), 0
    for kind, network in enumerate(networks):
        wire(brains.by_kind[kind], network, gene)
        gene += network.genes
    return brains


@helper
def choose_by_network(mind: Mind, unit: Unit, menu: Menu, brains: Brains, genome: Genome, truce: int) -> int:
    kind = unit.robot.kind
    brain = brains.by_kind[kind]
    if kind == FACTORY:
        sense_factory(mind, menu, brain.neurons)
    else:
        sense_crew(mind, unit.robot, menu, brain.neurons)
    if kind == FACTORY and mind.now.step < truce:  # after sensing, so that it is the second choice that is trained
        menu.offered &= ~(1 << SEARCH)
    output, best, best_score = forward(brain, genome), WAIT, -math.inf
    for option in range(len(OPTIONS)):
        if CHOICES[kind] >> option & 1:
            if offers(menu, option) and brain.neurons[output] > best_score:
                best, best_score = option, brain.neurons[output]
            output += 1
    return best
