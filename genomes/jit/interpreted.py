"""What the names of `genomes.jit` mean without numba. Exported agents are built on this."""

import math
from collections import defaultdict, namedtuple
from collections.abc import Callable
from typing import Any

import numpy as np


def kernel(function: Any) -> Any:
    return function


helper = kernel
inline = kernel


class Record:
    """Mutable state with named fields, all zero at first."""

    def __init__(self) -> None:
        for name, kind in type(self).__annotations__.items():
            setattr(self, name, vars(type(self)).get(name, kind)())


def array(kind: type, *shape: int) -> Callable[[], Any]:
    if len(shape) > 1:
        return lambda: defaultdict(array(kind, *shape[1:]))
    if issubclass(kind, Record):
        return lambda: defaultdict(kind)  # made when first used: most of the capacity never is
    return lambda: [kind()] * shape[0]


def new(kind: type) -> Any:
    return kind()


def floats(values: Any) -> list[float]:
    return [float(value) for value in values]


def integers(values: Any) -> list[int]:
    return list(values)


def unsigned(index: int) -> int:
    """An index known not to be negative, which spares compiled code a test on every access."""
    return index


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit."""
    return (int(bits) & -int(bits)).bit_length() - 1


def highest_bit(bits: int) -> int:
    return int(bits).bit_length() - 1


def power_of_two(exponent: float) -> float:
    """For a whole exponent from -1022 to 1023."""
    return 2.0**exponent


def run_own_pass(brain: Any, genome: Any) -> int:
    """The forward pass of the brain's own kind of network. Compiled code chooses it by the brain's type."""
    return brain.run(genome)


def reals(values: Any, precision: int) -> Any:
    """Numbers of 32 or 64 bits, whose arithmetic rounds to that precision."""
    return np.array(values, np.float32) if precision == 32 else floats(values)


def packs(values: Any) -> Any:
    """An array to compute with. Where it has a column for each lane, an element is all the lanes at once."""
    return values


def lane_count(values: Any) -> int:
    return 1


def lane_of(values: Any, lane: int) -> Any:
    return values


def zero(values: Any) -> Any:
    """Of the same kind as an element."""
    return 0.0


def clip(value: Any, low: float, high: float) -> Any:
    return type(value)(low if value < low else high if value > high else value)


def where(condition: Any, if_true: Any, if_false: Any) -> Any:
    """Chooses lane by lane. A condition is a comparison of packs, or several joined by `&` and `|`."""
    return if_true if condition else if_false


def any_lane(condition: Any) -> bool:
    return condition


def gather(values: Any, places: Any) -> Any:
    """`values[places]`, where each lane may have a place of its own. It must be within bounds."""
    return values[int(places)]


def scatter(values: Any, places: Any, pack: Any) -> None:
    values[int(places)] = pack


def exact_exp(value: Any) -> Any:
    """The system's own, a lane at a time."""
    return math.exp(value)


def is_single(value: Any) -> bool:
    """Whether the value has 32 bits."""
    return isinstance(value, np.float32)


def numbered(*names: str) -> Any:
    """Places with names, such as a network's inputs: `numbered("left", "right").right` is 1."""
    return namedtuple("Places", names)(*range(len(names)))
