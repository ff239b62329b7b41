"""Every kind of network, by name, and networks as plain data."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from genomes.errors import unknown
from genomes.graph import Graph
from genomes.network import Network, Scaling
from genomes.perceptron import Perceptron
from genomes.recurrent import Recurrent

KINDS: dict[str, type[Network]] = {"perceptron": Perceptron, "recurrent": Recurrent, "graph": Graph}


def to_plain(network: Network) -> dict[str, Any]:
    kind = next(name for name, each in KINDS.items() if each is type(network))
    fields = dataclasses.asdict(network)
    scaling = network.scaling and {part: list(numbers) for part, numbers in network.scaling._asdict().items()}
    fields = {name: list(value) if isinstance(value, tuple) else value for name, value in fields.items()}
    return {"kind": kind, **fields, "scaling": scaling}


def from_plain(plain: Mapping[str, Any]) -> Network:
    """The inverse of `to_plain`, checked."""
    fields = dict(plain)
    kind, scaling = fields.pop("kind"), fields.pop("scaling")
    if kind not in KINDS:
        raise unknown("kind of network", kind, KINDS)
    scaling = scaling and Scaling(*(tuple(map(float, scaling[part])) for part in Scaling._fields))
    network = KINDS[kind](**fields, scaling=scaling)
    network.check()
    return network
