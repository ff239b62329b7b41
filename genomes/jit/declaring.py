"""The vocabulary of compiled code: kernels, helpers, and records of state.

Per-move logic is written once, against these names. Here they mean numba. An exported agent carries the same logic
with `genomes.jit.interpreted`, where they mean plain Python.

numba takes longer to import than a run takes to inspect, so it waits for the first kernel or the first brain.
"""

import inspect
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

LANES = 16
CACHE_LINE = 64

Function = TypeVar("Function", bound=Callable[..., Any])
State = TypeVar("State", bound="Record")

_untaught: list[tuple[Callable[..., Any], bool]] = []  # helpers, each with whether it is inlined


def teach_numba() -> None:
    """Imports it, and tells it of every helper so far."""
    from genomes.jit import compiled

    while _untaught:
        compiled.register_helper(*_untaught.pop())


def kernel(function: Function) -> Function:
    """An entry point from Python: compiled on first use, cached on disk, and run without the GIL."""
    from genomes.jit import compiled

    teach_numba()
    return cast(Function, compiled.cached_dispatcher(function))


def _declare(function: Function, is_inlined: bool) -> Function:
    _untaught.append((function, is_inlined))
    if "numba" in sys.modules:
        teach_numba()
    return function


def helper(function: Function) -> Function:
    """A function that kernels may call. Called from Python, it runs as Python."""
    return _declare(function, False)


def inline(function: Function) -> Function:
    """A helper in an innermost loop, where a call would cost more than its work."""
    return _declare(function, True)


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


class _Fields(np.void):  # type: ignore[misc]
    """A record as Python sees it. `np.record` would copy a nested record's whole type each time that it is read."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except (IndexError, ValueError):
            raise AttributeError(name) from None

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


@cache
def layout(kind: type) -> np.dtype:
    if not issubclass(kind, Record):
        return np.dtype(kind)
    fields = {name: getattr(kind, name, ArrayField(hint, ())) for name, hint in inspect.get_annotations(kind).items()}
    return np.dtype((_Fields, np.dtype([(name, layout(f.kind), f.shape) for name, f in fields.items()], align=True)))


def new(kind: type[State]) -> State:
    """A record with every field zero."""
    return cast(State, np.zeros(1, layout(cast(type, kind)))[0])


def floats(values: Any) -> Any:
    """A sequence of numbers in the form that kernels take."""
    return np.array(values, dtype=np.float64)


def integers(values: Any) -> Any:
    return np.array(values, dtype=np.int64)


def reals(values: Any, precision: int) -> Any:
    """The values in an array of that precision, which starts on a cache line."""
    teach_numba()  # a user's own compiled function may be about to run a network on them
    values, size = np.asarray(values), precision // 8
    room = np.empty(values.size + CACHE_LINE // size, f"f{size}")
    aligned = room[-room.ctypes.data % CACHE_LINE // size :][: values.size].reshape(values.shape)
    aligned[...] = values
    return aligned
