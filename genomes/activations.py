"""What a neuron does with its sum."""

import math
from typing import Any

from genomes.errors import unknown
from genomes.jit import clip, exact_exp, inline, is_single

ACTIVATIONS = ("linear", "relu", "tanh", "sigmoid", "abs")
LINEAR, RELU, TANH, SIGMOID, ABS = range(len(ACTIVATIONS))
FLAT_FROM = 6.25  # where the fraction below comes closest to 1


def activation_number(name: str) -> int:
    if name not in ACTIVATIONS:
        raise unknown("activation", str(name), ACTIVATIONS)
    return ACTIVATIONS.index(name)


@inline
def _squash(value: Any) -> Any:
    """tanh. With 32 bits it is Lambert's continued fraction, good to 1e-5, which runs in vector registers."""
    if is_single(value):
        value = clip(value, -FLAT_FROM, FLAT_FROM)
        square = value * value
        above = 34459425.0 + square * (4729725.0 + square * (135135.0 + square * (990.0 + square)))
        below = 34459425.0 + square * (16216200.0 + square * (945945.0 + square * (13860.0 + square * 45.0)))
        return value * above / below
    return 1.0 - 2.0 / (exact_exp(2.0 * clip(value, -math.inf, 20.0)) + 1.0)  # a third of the time of math.tanh


@inline
def activate(activation: int, value: Any) -> Any:
    if activation == LINEAR:
        return value
    if activation == RELU:
        return clip(value, 0.0, math.inf)
    if activation == ABS:
        return abs(value)
    if activation == TANH:
        return _squash(value)
    return 0.5 + 0.5 * _squash(0.5 * value)
