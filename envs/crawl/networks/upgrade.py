"""Gives today's shape to networks that were trained with earlier inputs and options. They play as before."""

from dataclasses import replace
from typing import Any

import numpy as np

from envs.crawl.engine.rules import KINDS
from envs.crawl.networks.layout import ENDS, FORESIGHT_NETWORKS, NAMES
from envs.crawl.networks.sensors import INTERFACE
from envs.registry import NOWHERE
from genomes import Perceptron, gene_count
from genomes.network import Networks

FIRST_INPUTS = dict(zip(KINDS, (43, 15, 15, 15), strict=True))  # newer ones come after them
FIRST_FORESIGHT = {"factory foresight": 37, "crew foresight": 11}
# A new option starts with the weights of an old one that is offered whenever it is, and that wins their ties.
OF_CREW = {"dodge": "evade", "deliver": "wait"}
TWINS = dict.fromkeys(KINDS, OF_CREW) | {"factory": {"advance": "climb", "follow": "escort", "dodge": "evade"}}


def from_version_1(networks: Networks) -> tuple[dict[str, Any], Networks, np.ndarray]:
    if list(networks) != list(KINDS):
        raise ValueError("its networks are not Maze Crawler's")
    grown, sources, first_gene = {}, [], 0
    for kind, network in networks.items():
        options = NAMES[kind][1]
        old_options = [option for option in options if option not in TWINS[kind]]
        ends = FIRST_INPUTS[kind], len(old_options)
        if type(network) is not Perceptron or (network.inputs, network.outputs) != ends:
            raise ValueError("its networks are not Maze Crawler's")
        rows = [old_options.index(TWINS[kind].get(option, option)) for option in options]
        last_layer = f"{len(network.matrices) - 1}/"
        for name, places in network.arrays(first_gene + np.arange(network.genes)).items():
            if name == "0/weights":
                places = np.pad(places, [(0, 0), (0, ENDS[kind][0] - network.inputs)], constant_values=NOWHERE)
            sources.append((places[rows] if name.startswith(last_layer) else places).ravel())
        grown[kind] = replace(network, sizes=(ENDS[kind][0], *network.sizes[1:-1], len(options)))
        first_gene += network.genes
    sources.append(np.full(gene_count(FORESIGHT_NETWORKS), NOWHERE))
    return dict(INTERFACE), grown | FORESIGHT_NETWORKS, np.concatenate(sources)


def from_version_2(networks: Networks) -> tuple[dict[str, Any], Networks, np.ndarray]:
    """Foresight has gained inputs, after those that it had."""
    if list(networks) != list(NAMES) or any(
        networks[name].inputs != inputs for name, inputs in FIRST_FORESIGHT.items()
    ):
        raise ValueError("its networks are not Maze Crawler's")
    sources, first_gene = [], 0
    for name, network in networks.items():
        gained = FORESIGHT_NETWORKS.get(name, network).genes - network.genes
        sources.append(np.pad(first_gene + np.arange(network.genes), (0, gained), constant_values=NOWHERE))
        first_gene += network.genes
    return dict(INTERFACE), dict(networks) | FORESIGHT_NETWORKS, np.concatenate(sources)
