"""Evolved players. An option's score is its output in the robot's network, plus what foresight makes of it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from envs.crawl.engine.rules import FACTORY
from envs.crawl.networks.foresight.crew import foresee_for_crew
from envs.crawl.networks.foresight.factory import foresee_for_factory
from envs.crawl.networks.sensors import CHOICES, sense_crew, sense_factory
from envs.crawl.players.mind import OPTIONS, ROUTINES, SEARCH, WAIT, Menu, Mind, Unit, offers, plain
from genomes.forward import Genome, forward
from genomes.jit import floats, helper, inline, integers, lowest_bit
from genomes.network import Network
from genomes.perceptron import PerceptronBrain

FACTORY_FORESIGHT, CREW_FORESIGHT = 4, 5  # the networks after those of the four kinds


class Brains(NamedTuple):
    """All the perceptrons, in few arrays: kernels copy their arguments at every call."""

    neurons: Any
    shapes: Any  # one after another
    bounds: Any  # for each, where its genes start and where its shape starts; then where the last ones end


def new_brains(networks: Sequence[Network]) -> Brains:
    shapes: list[int] = []
    bounds = [0, 0]
    for network in networks:
        shapes += network.brain_shape()
        bounds += [bounds[-2] + network.genes, len(shapes)]
    room = max((network.neurons for network in networks), default=0)
    return Brains(floats([0.0] * room), integers(shapes), integers(bounds))


@inline
def _network(brains: Brains, genome: Genome, number: int) -> tuple[PerceptronBrain, Genome]:
    shape = brains.shapes[brains.bounds[2 * number + 1] : brains.bounds[2 * number + 3]]
    genes = genome[brains.bounds[2 * number] : brains.bounds[2 * number + 2]]
    return PerceptronBrain(brains.neurons, shape, brains.neurons[:0]), genes


@inline
def _weigh_prospects(mind: Mind, unit: Unit, menu: Menu, brains: Brains, genome: Genome) -> None:
    is_factory = unit.robot.kind == FACTORY
    brain, genes = _network(brains, genome, FACTORY_FORESIGHT if is_factory else CREW_FORESIGHT)
    options = menu.offered & ~ROUTINES
    while options:
        option = lowest_bit(options)
        options &= options - 1
        if is_factory:
            foresee_for_factory(mind, menu, option, brain.neurons)
        else:
            foresee_for_crew(mind, unit.robot, menu, option, brain.neurons)
        menu.prospects[option] = brain.neurons[forward(brain, genes)]


@helper
def choose_by_network(mind: Mind, unit: Unit, menu: Menu, brains: Brains, genome: Genome, truce: int) -> int:
    _weigh_prospects(mind, unit, menu, brains, genome)
    kind = unit.robot.kind
    brain, genes = _network(brains, genome, kind)
    if kind == FACTORY:
        sense_factory(mind, menu, brain.neurons)
    else:
        sense_crew(mind, unit.robot, menu, brain.neurons)
    if kind == FACTORY and mind.now.step < truce:  # after sensing, so that it is the second choice that is trained
        menu.offered &= ~(1 << SEARCH)
    output, best, best_score = forward(brain, genes), WAIT, -math.inf
    for option in range(len(OPTIONS)):
        if CHOICES[kind] >> option & 1:
            score = brain.neurons[output] + menu.prospects[plain(menu, option)]
            if offers(menu, option) and score > best_score:
                best, best_score = option, score
            output += 1
    return best
