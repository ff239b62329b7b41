"""Gymnasium players: `agent.act(observation)`. This is also what `evo export` writes.

Spaces are described as plain data, so that an agent needs neither Gymnasium nor the environment's code.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from genomes.errors import InputError
from genomes.forward import Genome
from genomes.network import Network
from genomes.policy import Policy

Space = Mapping[str, Any]


def flatten_observation(space: Space, value: Any) -> np.ndarray:
    """Numbers as they are, and choices one-hot, in the order of `gymnasium.spaces.flatten`."""
    if space["kind"] == "parts":
        return np.concatenate([flatten_observation(part, value[key]) for key, part in space["parts"]])
    if space["kind"] == "one of":
        parts = [np.zeros(width_of(part)) for _, part in space["parts"]]
        parts[value[0]] = flatten_observation(space["parts"][value[0]][1], value[1])
        return np.concatenate([np.arange(len(parts)) == value[0], *parts])
    if space["kind"] != "choices":
        return np.asarray(value).ravel()
    chosen, sizes = np.ravel(value) - space["starts"], space["sizes"]
    if not ((chosen >= 0) & (chosen < sizes)).all():
        raise InputError(f"The observation {value!r} is outside its space.")
    return np.concatenate([np.arange(size) == index for index, size in zip(chosen, sizes, strict=True)])


def width_of(space: Space) -> int:
    """How many neurons stand for a value of the space."""
    if "parts" in space:  # in a "one of", each part also has a neuron that picks it
        return sum(width_of(part) + (space["kind"] == "one of") for _, part in space["parts"])
    return sum(space["sizes"]) if space["kind"] == "choices" else int(np.prod(space["shape"]))


def decode_action(space: Space, outputs: np.ndarray) -> Any:
    """A choice takes its highest output; a bit, the sign; a bounded number, tanh stretched over its range."""
    if space["kind"] == "choices":
        if not space["shape"]:
            return space["starts"][0] + int(outputs.argmax())
        groups = np.split(outputs, np.cumsum(space["sizes"])[:-1])
        chosen = np.array([group.argmax() for group in groups]) + space["starts"]
        return chosen.astype(space.get("dtype", "int64")).reshape(space["shape"])
    if space["kind"] == "one of":
        picks, *groups = np.split(outputs, np.cumsum([len(space["parts"]), *_widths(space)])[:-1])
        picked = int(picks.argmax())
        return picked, decode_action(space["parts"][picked][1], groups[picked])
    if space["kind"] == "parts":
        groups = np.split(outputs, np.cumsum(_widths(space))[:-1])
        actions = {key: decode_action(part, group) for (key, part), group in zip(space["parts"], groups, strict=True)}
        return actions if space["named"] else tuple(actions.values())
    if space["kind"] == "bits":
        return (outputs > 0).astype(np.int8).reshape(space["shape"])
    values = [_into_range(*each) for each in zip(outputs.tolist(), space["low"], space["high"], strict=True)]
    if "int" in space["dtype"]:
        limits = np.iinfo(space["dtype"])
        values = [round(min(max(value, limits.min), limits.max)) for value in values]
    return np.array(np.rint(values) if space["dtype"] == "bool" else values, space["dtype"]).reshape(space["shape"])


def _widths(space: Space) -> list[int]:
    return [width_of(part) for _, part in space["parts"]]


def _into_range(output: float, low: float | None, high: float | None) -> float:
    if low is not None and high is not None:
        output = (low + high) / 2 + (high - low) / 2 * math.tanh(output)
    return min(max(output, output if low is None else low), math.inf if high is None else high)


class GymAgent:
    def __init__(self, spaces: Mapping[str, Space], network: Network, genome: Genome) -> None:
        self._observations, self._actions = spaces["observations"], spaces["actions"]
        self.policy = Policy(network, genome)

    def act(self, observation: Any) -> Any:
        return decode_action(self._actions, self.policy.act(flatten_observation(self._observations, observation)))

    __call__ = act

    def reset(self) -> None:
        """Call this between episodes: the network may remember."""
        self.policy.reset()
