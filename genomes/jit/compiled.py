"""The vocabulary of compiled code: kernels, helpers, and records of state.

Per-move logic is written once, against the names in this module. Here they mean numba. An exported
agent carries the same logic with `genomes.jit.interpreted`, where they mean plain Python.
"""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.extending import overload, register_jitable

from genomes.jit.cache import cache_folder, fingerprint
from genomes.jit.internals import OPTIONS, cache_in, leading_zeros, trailing_zeros
from genomes.jit.interpreted import highest_bit, lowest_bit, power_of_two, run_own_pass, unsigned

Function = TypeVar("Function", bound=Callable[..., Any])
State = TypeVar("State", bound="Record")


def kernel(function: Function) -> Function:
    """An entry point from Python: compiled on first use, cached on disk, and run without the GIL."""
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    cache_in(dispatcher, cache_folder(fingerprint(function.__module__)))
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """A function that kernels may call. Called from Python, it runs as Python."""
    return register_jitable(**OPTIONS)(function)


def inline(function: Function) -> Function:
    """A helper in an innermost loop, where a call would cost more than its work."""
    return register_jitable(forceinline=True, **OPTIONS)(function)


class Record:
    """Mutable state with named fields, which compiled code receives as one pointer. Make one with `new`.

    A field is an `int`, a `float`, a `bool`, another record, or an `array` of these, indexed as `field[i][j]`.
    """


class ArrayField(NamedTuple):
    kind: type
    shape: tuple[int, ...]


def array(kind: type, *shape: int) -> Any:
    """Declares a field as an array of this shape, all zero at first: `array(int, 3, 3)`."""
    return ArrayField(kind, shape)


@cache
def layout(kind: type) -> np.dtype:
    if not issubclass(kind, Record):
        return np.dtype(kind)
    fields = {name: getattr(kind, name, ArrayField(hint, ())) for name, hint in inspect.get_annotations(kind).items()}
    return np.dtype((np.record, np.dtype([(name, layout(f.kind), f.shape) for name, f in fields.items()], align=True)))


def new(kind: type[State]) -> State:
    """A record with every field zero."""
    return cast(State, np.zeros(1, layout(cast(type, kind)))[0])


def floats(values: Any) -> Any:
    """A sequence of numbers in the form that kernels take."""
    return np.array(values, dtype=np.float64)


def integers(values: Any) -> Any:
    return np.array(values, dtype=np.int64)


@overload(unsigned, jit_options=OPTIONS)
def _compiled_unsigned(index):  # type: ignore[no-untyped-def]
    return lambda index: np.uint64(index)


@overload(lowest_bit, jit_options=OPTIONS)
def _compiled_lowest_bit(bits):  # type: ignore[no-untyped-def]
    return lambda bits: trailing_zeros(bits)


@overload(highest_bit, jit_options=OPTIONS)
def _compiled_highest_bit(bits):  # type: ignore[no-untyped-def]
    return lambda bits: 63 - leading_zeros(bits)


@overload(power_of_two, jit_options=OPTIONS | {"forceinline": True})
def _compiled_power_of_two(exponent):  # type: ignore[no-untyped-def]
    # Adding 2**52 leaves a whole number in a float's low bits, where a shift makes it an exponent.
    return lambda exponent: np.int64(np.float64(exponent + (2.0**52 + 1023)).view(np.int64) << 52).view(np.float64)


@overload(run_own_pass, jit_options=OPTIONS | {"forceinline": True}, strict=False)
def _compiled_own_pass(brain, genome):  # type: ignore[no-untyped-def]
    return brain.instance_class.run
