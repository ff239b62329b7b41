"""Writes a user's function into an export, with all that it uses, as it stands in this process."""

import ast
import inspect
import math
import sys
import textwrap
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from envs.code.freezing import is_users, names_in
from genomes import InputError

AVAILABLE = {"numpy", *sys.stdlib_module_names}
DEEPEST = 3  # modules may lead to each other


class OwnCode:
    """Each function is made in a scope of its own, so its names meet neither ours nor another module's."""

    def __init__(self) -> None:
        self.definitions: list[str] = []
        self.ours: list[FunctionType] = []  # such as evo.math.sin, which the bundle must hold
        self._names: dict[FunctionType, str] = {}

    def expression(self, value: Any, names: list[str], depth: int = 0) -> str:
        """One that gives the value. Of a user's module or class it keeps these `names`."""
        value = getattr(value, "py_func", value)
        if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biuf":
            array = f"{_imported('numpy')}.array({self.expression(value.tolist(), names)}, {value.dtype.name!r})"
            return array if value.ndim else f"{array}[()]"
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        if type(value) in (bool, int, float, str, type(None)):
            return repr(value)
        if isinstance(value, tuple | list):
            items = f"({''.join(f'{self.expression(each, names, depth)}, ' for each in value)})"
            fields = getattr(value, "_fields", None)
            return f"{_imported('collections')}.namedtuple('Own', {fields!r}){items}" if fields else items
        if inspect.isfunction(value) and is_users(value):
            return self._function(value)
        if inspect.isfunction(value) and value.__module__.startswith("genomes."):
            self.ours.append(value)
            return value.__name__
        if isinstance(value, ModuleType | type) and is_users(value) and type(value) in (ModuleType, type):
            kept = [name for name in names if depth < DEEPEST and hasattr(value, name)]
            members = (f"{name}={self.expression(getattr(value, name), names, depth + 1)}" for name in kept)
            return f"{_imported('types')}.SimpleNamespace({', '.join(members)})"
        return _from_library(value)

    def _function(self, function: FunctionType) -> str:
        if function in self._names:
            return self._names[function]
        alias = self._names[function] = f"_own_{len(self._names)}"
        names, own_name = names_in(function), function.__code__.co_name
        scope = {name: function.__globals__[name] for name in names if name in function.__globals__}
        scope |= inspect.getclosurevars(function).nonlocals
        given = {name: self.expression(value, names) for name, value in scope.items() if name != own_name}
        defaults = self.expression(function.__defaults__, names)
        body = f"{_definition(function)}\n{own_name}.__defaults__ = {defaults}\nreturn {own_name}"
        maker = f"def {alias}({', '.join(given)}):\n{textwrap.indent(body, '    ')}"
        self.definitions += [maker, f"{alias} = {alias}({', '.join(given.values())})"]
        return alias


def _imported(module: str) -> str:
    return f"__import__({module!r}, fromlist=['_'])"


def _from_library(value: Any) -> str:
    if isinstance(value, ModuleType) and value.__name__.partition(".")[0] in AVAILABLE:
        return _imported(value.__name__)
    module, name = getattr(value, "__module__", None) or "numpy", getattr(value, "__name__", "")
    if module.partition(".")[0] in AVAILABLE and getattr(sys.modules.get(module), name, None) is value:
        return f"{_imported(module)}.{name}"
    raise InputError(f"An export cannot hold {value!r:.60}. Use numbers, arrays, your own functions, math and NumPy.")


def _definition(function: FunctionType) -> str:
    """Without decorators, annotations and defaults, which would need names that the function itself does not."""
    try:
        node = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError):
        node = ast.Pass()
    if not (isinstance(node, ast.FunctionDef) and node.name == function.__code__.co_name):
        raise InputError(
            f"The source of {function.__qualname__} cannot be found. Write it with def, in a file or a cell."
        )
    node.decorator_list, node.returns, node.args.defaults = [], None, []
    for argument in (*node.args.posonlyargs, *node.args.args):
        argument.annotation = None
    return ast.unparse(node)
