"""A copy of a game's code that later edits cannot reach, with a hash of all that decides its machine code.

It goes by bytecode and by values, so it needs no file: a notebook's cell works as a module does.
"""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from enum import EnumMeta
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

KNOWN_TO_NUMBA = frozenset({"numpy", "numba", "genomes", *sys.stdlib_module_names}) - {"__main__"}


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def names_in(function: FunctionType) -> list[str]:
    """The globals and the attributes that it mentions."""
    return sorted({name for code in _codes(function.__code__) for name in code.co_names})


def is_users(value: Any) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return (module or "").partition(".")[0] not in KNOWN_TO_NUMBA


class Freezer:
    def __init__(self, compile_later: Callable[[FunctionType], Any]) -> None:
        self.functions: dict[FunctionType, Any] = {}  # each of the user's, with what stands for it in compiled code
        self._compile_later, self._hash = compile_later, hashlib.sha256()

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()[:16]

    def note(self, *facts: object) -> None:
        self._hash.update(repr(facts).encode())

    def freeze(self, value: Any, names: list[str], depth: int = 0) -> Any:
        """The value as compiled code is to see it. Of a module or a class it keeps these `names`."""
        if isinstance(value, staticmethod):
            value = value.__func__
        if inspect.isfunction(plain := getattr(value, "py_func", value)) and is_users(plain):
            return self._function(plain)
        if isinstance(value, ModuleType | type) and is_users(value) and not isinstance(value, EnumMeta):
            return value if hasattr(value, "_fields") or _is_exception(value) else self._namespace(value, names, depth)
        if isinstance(value, list):
            value = _unchanging(value)
        if isinstance(value, np.ndarray):
            self.note(value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest())
            return value.copy()
        if type(value) is tuple:
            self.note(len(value))
            return tuple(self.freeze(each, names, depth) for each in value)
        if isinstance(value, tuple):  # a named one, whose repr would abridge an array
            self.freeze(tuple(value), names, depth)
        if isinstance(value, EnumMeta):
            self.note(*value)
        if inspect.isfunction(wrapped := getattr(value, "__wrapped__", None)):  # as by numba.vectorize
            self.freeze(wrapped, names, depth)
        self.note(value if type(value).__repr__ is not object.__repr__ and not callable(value) else _name_of(value))
        return value

    def _namespace(self, owner: Any, names: list[str], depth: int) -> ModuleType:
        frozen = ModuleType(owner.__name__)
        for name in names if depth < 3 else ():  # modules may lead to each other
            if hasattr(owner, name):
                self.note(name)
                setattr(frozen, name, self.freeze(getattr(owner, name), names, depth + 1))
        return frozen

    def _function(self, function: FunctionType) -> Any:
        if function in self.functions:
            self.note(list(self.functions).index(function))
            return self.functions[function]
        self.note(function.__qualname__)
        for code in _codes(function.__code__):
            lines = [line and line - code.co_firstlineno for *_, line in code.co_lines()]
            constants = [
                sorted(each) if isinstance(each, frozenset) else each
                for each in code.co_consts
                if not isinstance(each, CodeType)
            ]
            self.note(code.co_code, code.co_names, code.co_varnames, code.co_argcount, constants, lines)
        names, scope = names_in(function), {"__builtins__": __builtins__, "__name__": __name__}
        cells = tuple(CellType() for _ in function.__closure__ or ())
        defaults = self.freeze(function.__defaults__, names)
        copy = FunctionType(function.__code__, scope, function.__name__, defaults, cells)
        self.functions[function] = self._compile_later(copy)  # before its callees, which may call it back
        scope |= {
            name: self.freeze(function.__globals__[name], names) for name in names if name in function.__globals__
        }
        for cell, original in zip(cells, function.__closure__ or (), strict=True):
            cell.cell_contents = self.freeze(original.cell_contents, names)
        return self.functions[function]


def _is_exception(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, BaseException)


def _name_of(value: Any) -> str:
    return f"{getattr(value, '__module__', '')}.{getattr(value, '__name__', type(value).__name__)}"


def _unchanging(values: list[Any]) -> Any:
    """A table that was written as a list, which numba takes only as an array or a tuple."""
    try:
        table = np.array(values)
    except ValueError:  # its rows differ in length
        return tuple(values)
    return table if table.dtype.kind in "biuf" else tuple(values)
