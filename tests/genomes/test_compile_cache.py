import gc
import os
import subprocess
import sys
from pathlib import Path

import numba
import pytest
from numba.extending import overload
from support import write

from genomes.jit import helper
from genomes.jit.internals import address_of, call_address, compile_briskly, compile_seconds

PROGRAM = "from adding import add; print(add(1), len(add.stats.cache_hits))"


def run_kernel(cache="cache", **variables):
    environment = os.environ | variables | {"NUMBA_CACHE_DIR": cache, "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.check_output([sys.executable, "-c", PROGRAM], text=True, env=environment).split()


def test_the_cache_is_never_stale_and_never_in_the_way():
    Path("steps.py").write_text("STEP = 1")
    Path("adding.py").write_text(
        "from genomes.jit import kernel\nfrom steps import STEP\n@kernel\ndef add(value):\n    return value + STEP"
    )
    assert run_kernel() == ["2", "0"]
    for suffix, keep in ((".nbc", 0), (".nbi", 40)):
        (damaged,) = Path("cache").rglob(f"*{suffix}")
        damaged.write_bytes(damaged.read_bytes()[:keep])
        assert run_kernel() == ["2", "0"]
    assert run_kernel() == ["2", "1"], "numba's cache no longer works as genomes/jit/internals.py expects"
    assert run_kernel(NUMBA_BOUNDSCHECK="1") == ["2", "0"]
    Path("steps.py").write_text("STEP = 5")
    assert run_kernel() == run_kernel(cache="steps.py/unwritable") == ["6", "0"]


def test_cached_code_that_allocates_and_hashes_runs_in_a_process_that_compiles_nothing():
    source = """
        import pathlib, numba, numpy
        from genomes.jit.internals import cache_in

        @numba.njit
        def add(value):
            return numpy.full(2, value).sum() + (hash("one") == hash("two"))

        cache_in(add, pathlib.Path("cache"))
        """
    write("adding.py", source)
    assert [run_kernel(), run_kernel()] == [["2", "0"], ["2", "1"]], "numba loads no longer as internals.py expects"


def test_code_is_called_by_its_address_and_its_compilation_is_timed():
    def checked_sum(first, second, third):
        if third < 0:
            raise IndexError
        return first + second + third

    before, callee = compile_seconds(), numba.njit(checked_sum)
    call = numba.njit(lambda address, third: call_address(address, 1, 2, third))
    assert call(address_of(callee), 3) == 6, "numba calls no longer as genomes/jit/internals.py expects"
    assert compile_seconds() > before, "numba no longer announces compilation as genomes/jit/internals.py expects"
    with pytest.raises(IndexError):
        call(address_of(callee), -1)


def test_garbage_is_collected_less_often_only_while_compiling_even_if_that_fails():
    before, meanwhile = gc.get_threshold(), []

    def unfinished(number): ...

    overload(unfinished)(lambda number: meanwhile.append(gc.get_threshold()))
    caller = numba.njit(lambda number: unfinished(number))
    compile_briskly(caller)
    with pytest.raises(numba.TypingError):
        caller(1)
    assert meanwhile[0] > before, "numba compiles no longer as genomes/jit/internals.py expects"
    assert gc.get_threshold() == before


def test_a_helper_runs_and_raises_as_part_of_its_caller():
    @helper
    def halved(number):
        if number % 2:
            raise ValueError("odd")
        return number // 2

    @helper
    def quartered(number):
        return halved(halved(number))

    caller = numba.njit(lambda number: quartered(number))
    assert caller(12) == 3, "numba links no longer as genomes/jit/internals.py expects"
    with pytest.raises(ValueError, match="odd"):
        caller(6)
