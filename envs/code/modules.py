"""Finds and reads a module without running it."""

import ast
import hashlib
import importlib.util
import sys
import sysconfig
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import PathFinder
from pathlib import Path

OURS = ("envs", "evo", "genomes")
LONGEST_CHAIN = 8  # of modules that pass one name on


@dataclass(frozen=True)
class Module:
    name: str
    file: Path | None  # none for a built-in module, or a package that is only a folder
    is_package: bool = False

    @property
    def folder(self) -> Path:
        """The one that must be on Python's path."""
        assert self.file
        return self.file.parents[self.name.count(".") + self.is_package]

    @property
    def is_installed(self) -> bool:
        """As opposed to being the user's own."""
        return (
            self.file is None
            or self.name.partition(".")[0] in OURS
            or self.file.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve())
            or bool({"site-packages", "dist-packages"} & set(self.file.parts))
        )

    @cached_property
    def source(self) -> bytes:
        return self.file.read_bytes() if self.file and self.file.suffix == ".py" else b""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.source).hexdigest()

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.source, str(self.file))

    def definition(self, name: str, chain: int = LONGEST_CHAIN) -> "Definition | None":
        """The statement that gives a top-level name its meaning, here or in the module from which it is imported."""
        first, *inner = name.split(".")
        statement = _binding(self.tree, first)
        if isinstance(statement, ast.ImportFrom) and chain:
            package = self.name if self.is_package else self.name.rpartition(".")[0]
            origin = importlib.util.resolve_name("." * statement.level + (statement.module or ""), package or ".")
            module = locate(origin, self.folder) or locate(origin)
            original = next((alias.name for alias in statement.names if alias.asname == first), first)
            return module.definition(".".join([original, *inner]), chain - 1) if module else None
        for part in inner:
            statement = _binding(statement, part) if isinstance(statement, ast.ClassDef) else None
        return Definition(self, statement) if statement else None


@dataclass(frozen=True)
class Definition:
    module: Module
    statement: ast.stmt


def _binding(scope: ast.AST, name: str) -> ast.stmt | None:
    """The last statement of a scope that binds the name, or else its last `import *`."""
    found: ast.stmt | None = None
    for node in ast.iter_child_nodes(scope):
        match node:
            case ast.FunctionDef() | ast.ClassDef():
                found = node if node.name == name else found
            case ast.ImportFrom():
                names = [alias.asname or alias.name for alias in node.names]
                found = node if name in names or ("*" in names and not found) else found
            case ast.Assign() | ast.AnnAssign():
                stored = (each for each in ast.walk(node) if isinstance(each, ast.Name))
                found = node if any(each.id == name and isinstance(each.ctx, ast.Store) for each in stored) else found
            case ast.If() | ast.Try() | ast.With():
                found = _binding(node, name) or found
    return found


def locate(name: str, folder: Path | None = None) -> Module | None:
    """The module in `folder`, or else on Python's path. Unlike importlib, this imports no package on the way."""
    top, *inner = name.split(".")
    importlib.invalidate_caches()  # the file may have been written a moment ago
    try:
        spec = PathFinder.find_spec(top, [str(folder)]) if folder else importlib.util.find_spec(top)
    except ValueError:  # imported already, from no file
        return Module(name, None)
    for part in inner:
        spec = spec and PathFinder.find_spec(part, list(spec.submodule_search_locations or ()))
    if spec is None or (folder and not spec.origin):
        return None
    file = Path(spec.origin).resolve() if spec.origin and spec.has_location else None
    return Module(name, file, spec.submodule_search_locations is not None)


def imported(name: str) -> Module | None:
    """The module of that name that this process is running, if any."""
    if name not in sys.modules:
        return None
    file = getattr(sys.modules[name], "__file__", None)
    return Module(name, Path(file).resolve() if file else None, hasattr(sys.modules[name], "__path__"))
