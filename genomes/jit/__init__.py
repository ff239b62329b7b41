"""The vocabulary of per-move code. `compiled` gives it numba's meaning, and `interpreted` plain Python's."""

from genomes.jit.compiled import (
    Record,
    array,
    floats,
    helper,
    highest_bit,
    inline,
    integers,
    kernel,
    layout,
    lowest_bit,
    new,
    unsigned,
)

__all__ = [
    "Record",
    "array",
    "floats",
    "helper",
    "highest_bit",
    "inline",
    "integers",
    "kernel",
    "layout",
    "lowest_bit",
    "new",
    "unsigned",
]
