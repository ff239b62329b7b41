"""Compiles a user's code apart from ours, into one function of three integers that a kernel calls by its address."""

import dis
import functools
import re
import threading
import warnings
from types import FunctionType
from typing import Any

import numba

from envs.code.faults import quote
from envs.code.freezing import Freezer
from genomes import InputError
from genomes.jit.cache import cache_folder, fingerprint
from genomes.jit.internals import MAY_ALLOCATE, OPTIONS, Watchful, address_of, cache_in, compile_briskly

_addresses: dict[str, tuple[int, Any]] = {}  # by digest, each with what keeps its code alive
_lock = threading.Lock()


class Pipeline(Watchful):
    way_out = "Write it with numbers, arrays and loops."

    @classmethod
    def refusal(cls, function: FunctionType, line: int, reason: str) -> Exception:
        if undefined := re.search(r"name '(\w+)' is not defined", reason):  # for which numba gives no line
            uses = (each.positions for each in dis.get_instructions(function) if each.argval == undefined[1])
            line = next((place.lineno for place in uses if place and place.lineno), line)
        return InputError(f"{function.__name__} cannot be compiled: {reason}\n{quote(function, line)}\n{cls.way_out}")


class Program:
    """The code as it stands now. It is compiled, or read from the cache, when its address is first asked for."""

    pipeline = Pipeline

    def __init__(self) -> None:
        checked = {"error_model": "python", "boundscheck": True, "pipeline_class": self.pipeline}
        self.options = {**OPTIONS, **MAY_ALLOCATE, **checked, "forceinline": True}
        self.freezer = Freezer(numba.njit(**self.options))
        self.freezer.note(type(self).__name__, fingerprint(type(self).__module__), numba.__version__)

    def entry(self, name: str) -> tuple[Any, dict[str, Any]]:
        """The function, and the globals of this program's copy of it. No other program has this `name`."""
        raise NotImplementedError

    @functools.cached_property
    def address(self) -> int:
        digest = self.freezer.digest
        with _lock:
            if digest not in _addresses:
                entry = self._dispatcher(f"Program_{digest}")
                cache_in(entry, cache_folder(digest))
                compile_briskly(entry)
                with warnings.catch_warnings(action="ignore", category=numba.NumbaWarning):
                    _addresses[digest] = address_of(entry), entry
            return _addresses[digest][0]

    def _dispatcher(self, name: str) -> Any:
        for dispatcher in self.freezer.functions.values():  # machine code is linked by name, also from the cache
            dispatcher.py_func.__qualname__ = f"{name}.{dispatcher.py_func.__name__}"
        function, own_globals = self.entry(name)
        entry = FunctionType(function.__code__, function.__globals__ | own_globals)
        entry.__qualname__ = name
        return numba.njit(**OPTIONS | MAY_ALLOCATE)(entry)

    def endless_loop(self, function_name: str, offset: int) -> InputError:
        """The error for what `EndlessLoop` says."""
        function = next(each for each in self.freezer.functions if each.__code__.co_qualname == function_name)
        place = quote(function, function.__code__.co_firstlineno + offset)
        return InputError(f"A loop in {function_name} never ends: it has gone round ten million times.\n{place}")
