"""The vocabulary of compiled code: kernels, helpers, and records of state.

Per-move logic is written once, against the names in this module. Here they mean numba. An exported
agent carries the same logic with `genomes.jit.interpreted`, where they mean plain Python.
"""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import overload, register_jitable

from genomes.jit.interpreted import highest_bit, lowest_bit, unsigned

Function = TypeVar("Function", bound=Callable[..., Any])
State = TypeVar("State", bound="Record")

# Nothing allocates per move, so reference counting, which would cost more than the logic, is off.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """An entry point from Python: compiled on first use, cached on disk, and run without the GIL."""
    # numba reads this setting while it decorates; the user's own functions keep theirs.
    users_choice = numba.config.CACHE_DIR
    root = Path(users_choice or platformdirs.user_cache_dir("evoplay"))
    numba.config.CACHE_DIR = str(root / _fingerprint(function.__module__))
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = users_choice


def helper(function: Function) -> Function:
    """A function that kernels may call. Called from Python, it runs as Python."""
    return register_jitable(**_OPTIONS)(function)


def inline(function: Function) -> Function:
    """A helper in an innermost loop, where a call would cost more than its work."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)


@cache
def _fingerprint(module: str) -> str:
    """A hash of all compiled source that a module can reach: numba alone misses a change in another file."""
    genomes = Path(__file__).parents[1]
    package = genomes.parent.joinpath(*module.split(".")[:-1][:2])
    sources = (path.read_bytes() for path in sorted({*genomes.rglob("*.py"), *package.rglob("*.py")}))
    return hashlib.sha256(b"".join(source for source in sources if b"genomes.jit" in source)).hexdigest()[:16]


class Record:
    """Mutable state with named fields, which compiled code receives as one pointer. Make one with `new`.

    A field is an `int`, a `float`, a `bool`, another record, or an `array` of these.
    """


class _Array(NamedTuple):
    kind: type
    shape: tuple[int, ...]


def array(kind: type, *shape: int) -> Any:
    """Declares a record's field as an array. Index it one dimension at a time: `field[i][j]`."""
    return _Array(kind, shape)


@cache
def layout(kind: type) -> np.dtype:
    if not issubclass(kind, Record):
        return np.dtype(kind)
    fields = {name: getattr(kind, name, _Array(hint, ())) for name, hint in inspect.get_annotations(kind).items()}
    return np.dtype((np.record, np.dtype([(name, layout(f.kind), f.shape) for name, f in fields.items()], align=True)))


def new(kind: type[State]) -> State:
    """A record with every field zero."""
    return cast(State, np.zeros(1, layout(cast(type, kind)))[0])


def floats(values: Any) -> Any:
    """A sequence of numbers in the form that kernels take."""
    return np.array(values, dtype=np.float64)


def integers(values: Any) -> Any:
    return np.array(values, dtype=np.int64)


@overload(unsigned, jit_options=_OPTIONS)
def _compiled_unsigned(index):  # type: ignore[no-untyped-def]
    return lambda index: np.uint64(index)


@overload(lowest_bit, jit_options=_OPTIONS)
def _compiled_lowest_bit(bits):  # type: ignore[no-untyped-def]
    return lambda bits: trailing_zeros(bits)


@overload(highest_bit, jit_options=_OPTIONS)
def _compiled_highest_bit(bits):  # type: ignore[no-untyped-def]
    return lambda bits: 63 - leading_zeros(bits)
