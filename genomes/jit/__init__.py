"""The vocabulary of per-move code. `compiled` and `vectors` give it numba's meaning, and `interpreted` Python's."""

from genomes.jit.compiled import (
    ArrayField,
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
    power_of_two,
    run_own_pass,
    unsigned,
)
from genomes.jit.internals import compile_seconds
from genomes.jit.interpreted import numbered
from genomes.jit.vectors import LANES, clip, exact_exp, is_single, lane_count, lane_of, packs, reals, zero

__all__ = [
    "LANES",
    "ArrayField",
    "Record",
    "array",
    "clip",
    "compile_seconds",
    "exact_exp",
    "floats",
    "helper",
    "highest_bit",
    "inline",
    "integers",
    "is_single",
    "kernel",
    "lane_count",
    "lane_of",
    "layout",
    "lowest_bit",
    "new",
    "numbered",
    "packs",
    "power_of_two",
    "reals",
    "run_own_pass",
    "unsigned",
    "zero",
]
