"""NEAT's operators on the genomes of a `Graph`, compiled.

Every neuron has an innovation number: below 0 for an input, from 1 for an output, and between those for a hidden
one. That is drawn from the numbers at the ends of the link which it split, so the same mutation always gets the
same number, in any genome. Links are kept sorted by their target's number and then their source's. That is both an
order in which they can be summed, and the order in which two genomes are aligned.
"""

import math
from typing import NamedTuple

import numpy as np

from genomes.graph import FIRST_INNOVATION, LINK, LINK_COUNT, NODE_COUNT
from genomes.jit import Record, helper, inline, kernel, unsigned
from genomes.noise import random_share

WEIGHT_DIFFERENCE = 0.4  # in a distance, against 1 for a link that only one genome has
STAYS_DISABLED = 0.75  # the chance for a link that is disabled in either parent
REPLACED = 0.1  # the share of mutated weights that are drawn afresh
LINK_TRIES = 20
LARGEST_WEIGHT = 30.0
NO_MATE, UNCHANGED = -1, -2


class Rules(NamedTuple):
    inputs: int
    outputs: int
    max_nodes: int
    max_links: int
    recurrent: bool
    sigma: float
    mutation_rate: float
    add_node: float
    add_link: float


class Dice(Record):
    key: int
    throws: int


@inline
def _throw(dice: Dice) -> float:
    dice.throws += 1
    return random_share(dice.key, dice.throws)


@inline
def _spread(dice: Dice) -> float:
    """Peaked at 0, with a deviation of 1."""
    return math.sqrt(6.0) * (_throw(dice) - _throw(dice))


@inline
def _place(rules: Rules, link: int) -> int:
    return FIRST_INNOVATION + rules.max_nodes + len(LINK) * link


@inline
def _innovation(rules: Rules, genome: np.ndarray, neuron: float) -> float:
    past_bias = int(neuron) - rules.inputs
    if_hidden = genome[unsigned(max(0, FIRST_INNOVATION + past_bias - rules.outputs - 1))]  # read anyway: no branch
    return if_hidden if past_bias > rules.outputs else float(past_bias)


@inline
def _key(rules: Rules, genome: np.ndarray, link: int) -> tuple[float, float]:
    at = _place(rules, link)
    return _innovation(rules, genome, genome[at + LINK.target]), _innovation(rules, genome, genome[at + LINK.source])


@inline
def _seek(rules: Rules, genome: np.ndarray, key: tuple[float, float], link: int) -> tuple[int, bool]:
    """From `link` on, the first that does not sort before `key`, and whether it is that very link."""
    while link < genome[LINK_COUNT]:
        found = _key(rules, genome, link)
        if found >= key:
            return link, found == key
        link += 1
    return link, False


@inline
def _distance(rules: Rules, one: np.ndarray, other: np.ndarray, limit: float) -> float:
    """Or `limit`, as soon as it is known to be no less."""
    our_count, their_count = int(one[LINK_COUNT]), int(other[LINK_COUNT])
    matched, difference, theirs = 0, 0.0, 0
    for ours in range(our_count):
        still_unmatched = abs((our_count - ours) - (their_count - theirs))
        if (ours - matched) + (theirs - matched) + still_unmatched >= limit:
            return limit
        theirs, is_shared = _seek(rules, other, _key(rules, one, ours), theirs)
        if is_shared:
            difference += abs(one[_place(rules, ours) + LINK.weight] - other[_place(rules, theirs) + LINK.weight])
            matched += 1
            theirs += 1
    return our_count + their_count - 2 * matched + WEIGHT_DIFFERENCE * difference / max(1, matched)


@kernel
def speciate(
    rules: Rules,
    genomes: np.ndarray,
    order: np.ndarray,
    threshold: float,
    models: np.ndarray,
    count: int,
    species: np.ndarray,
) -> None:
    """Each genome in `order` joins the first species whose model is near enough, or founds one while there is room."""
    for rank in range(len(order)):
        genome, least = genomes[order[rank]], math.inf
        for each in range(count):
            distance = _distance(rules, genome, models[each], threshold if count < len(models) else least)
            if distance < least:
                least, species[rank] = distance, each
            if distance < threshold:
                break
        if least >= threshold and count < len(models):
            _copy(rules, genome, models[count])
            species[rank] = count
            count += 1


@inline
def _copy(rules: Rules, genome: np.ndarray, copy: np.ndarray) -> None:
    for gene in range(unsigned(_place(rules, int(genome[LINK_COUNT])))):
        copy[gene] = genome[gene]


@helper
def _cross(rules: Rules, child: np.ndarray, mate: np.ndarray, dice: Dice) -> None:
    """The child has the fitter parent's links. Each that the mate shares takes either's weight."""
    theirs = 0
    for ours in range(int(child[LINK_COUNT])):
        theirs, is_shared = _seek(rules, mate, _key(rules, child, ours), theirs)
        if is_shared:
            at, mates = _place(rules, ours), _place(rules, theirs)
            if _throw(dice) < 0.5:
                child[at + LINK.weight] = mate[mates + LINK.weight]
            if not (child[at + LINK.enabled] and mate[mates + LINK.enabled]):
                child[at + LINK.enabled] = _throw(dice) >= STAYS_DISABLED
            theirs += 1


@helper
def _insert(rules: Rules, genome: np.ndarray, source: int, target: int, weight: float) -> bool:
    """Adds a link, unless it is there already."""
    link, is_there = _seek(rules, genome, (_innovation(rules, genome, target), _innovation(rules, genome, source)), 0)
    if is_there:
        return False
    at = _place(rules, link)
    for gene in range(_place(rules, int(genome[LINK_COUNT])) - 1, at - 1, -1):
        genome[gene + len(LINK)] = genome[gene]
    genome[at + LINK.source], genome[at + LINK.target] = source, target
    genome[at + LINK.weight], genome[at + LINK.enabled] = weight, 1.0
    genome[LINK_COUNT] += 1
    return True


@helper
def _add_link(rules: Rules, genome: np.ndarray, dice: Dice) -> None:
    first_output, receivers = rules.inputs + 1, rules.outputs + int(genome[NODE_COUNT])
    for _ in range(LINK_TRIES):
        source, target = int(_throw(dice) * (first_output + receivers)), first_output + int(_throw(dice) * receivers)
        runs_forward = _innovation(rules, genome, source) < min(1.0, _innovation(rules, genome, target))
        if (runs_forward or rules.recurrent) and _insert(rules, genome, source, target, _spread(dice)):
            return


@helper
def _add_node(rules: Rules, genome: np.ndarray, dice: Dice) -> None:
    """Splits a link, which is disabled. The way in has a weight of 1, and the way out the link's."""
    link, nodes = int(_throw(dice) * genome[LINK_COUNT]), int(genome[NODE_COUNT])
    at, (end, start) = _place(rules, link), _key(rules, genome, link)
    low, high = max(start, 0.0), min(end, 1.0)
    if low >= high:  # it runs backward
        low, high = 0.0, 1.0
    innovation = low + (high - low) * (0.25 + 0.5 * random_share(int(start * 2**47), int(end * 2**47)))
    for node in range(nodes):
        if genome[FIRST_INNOVATION + node] == innovation:  # it was split before
            return
    if genome[at + LINK.enabled] and low < innovation < high:
        source, target, weight = int(genome[at + LINK.source]), int(genome[at + LINK.target]), genome[at + LINK.weight]
        neuron = rules.inputs + 1 + rules.outputs + nodes
        genome[at + LINK.enabled], genome[FIRST_INNOVATION + nodes], genome[NODE_COUNT] = 0.0, innovation, nodes + 1
        _insert(rules, genome, source, neuron, 1.0)
        _insert(rules, genome, neuron, target, weight)


@helper
def _mutate_weights(rules: Rules, genome: np.ndarray, dice: Dice) -> None:
    for link in range(int(genome[LINK_COUNT])):
        if _throw(dice) < rules.mutation_rate:
            at = _place(rules, link) + LINK.weight
            weight = _spread(dice) if _throw(dice) < REPLACED else genome[at] + rules.sigma * _spread(dice)
            genome[at] = min(max(weight, -LARGEST_WEIGHT), LARGEST_WEIGHT)


@kernel
def breed(
    rules: Rules, genomes: np.ndarray, parents: np.ndarray, mates: np.ndarray, dice: Dice, children: np.ndarray
) -> None:
    """Fills blank `children`. A mate may be NO_MATE, for a mutated copy, or UNCHANGED, for a plain one."""
    for index in range(len(children)):
        child = children[index]
        _copy(rules, genomes[parents[index]], child)
        if mates[index] == UNCHANGED:
            continue
        if mates[index] != NO_MATE:
            _cross(rules, child, genomes[mates[index]], dice)
        _mutate_weights(rules, child, dice)
        has_room = child[NODE_COUNT] < rules.max_nodes and child[LINK_COUNT] + 2 <= rules.max_links
        if _throw(dice) < rules.add_node and has_room:
            _add_node(rules, child, dice)
        if _throw(dice) < rules.add_link and child[LINK_COUNT] < rules.max_links:
            _add_link(rules, child, dice)
