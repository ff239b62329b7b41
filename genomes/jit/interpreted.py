"""What the names of `genomes.jit` mean without numba. Exported agents are built on this."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any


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
