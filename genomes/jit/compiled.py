"""What numba is told: of kernels, of helpers, and of the functions that mean something else when compiled."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

from genomes.jit import vectors  # noqa: F401 (it gives packs their meaning)
from genomes.jit.cache import cache_folder, fingerprint
from genomes.jit.internals import HELPER_OPTIONS, OPTIONS, cache_in, compile_briskly, leading_zeros, trailing_zeros
from genomes.jit.interpreted import highest_bit, lowest_bit, power_of_two, run_own_pass, unsigned


def cached_dispatcher(function: Callable[..., Any]) -> Any:
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    cache_in(dispatcher, cache_folder(fingerprint(function.__module__)))
    compile_briskly(dispatcher)
    return dispatcher


def register_helper(function: Callable[..., Any], is_inlined: bool) -> None:
    register_jitable(forceinline=is_inlined, **HELPER_OPTIONS)(function)


@overload(unsigned, jit_options=HELPER_OPTIONS)
def _compiled_unsigned(index):  # type: ignore[no-untyped-def]
    return lambda index: np.uint64(index)


@overload(lowest_bit, jit_options=HELPER_OPTIONS)
def _compiled_lowest_bit(bits):  # type: ignore[no-untyped-def]
    return lambda bits: trailing_zeros(bits)


@overload(highest_bit, jit_options=HELPER_OPTIONS)
def _compiled_highest_bit(bits):  # type: ignore[no-untyped-def]
    return lambda bits: 63 - leading_zeros(bits)


@overload(power_of_two, jit_options=HELPER_OPTIONS | {"forceinline": True})
def _compiled_power_of_two(exponent):  # type: ignore[no-untyped-def]
    # Adding 2**52 leaves a whole number in a float's low bits, where a shift makes it an exponent.
    return lambda exponent: np.int64(np.float64(exponent + (2.0**52 + 1023)).view(np.int64) << 52).view(np.float64)


@overload(run_own_pass, jit_options=HELPER_OPTIONS | {"forceinline": True}, strict=False)
def _compiled_own_pass(brain, genome):  # type: ignore[no-untyped-def]
    return brain.instance_class.run
