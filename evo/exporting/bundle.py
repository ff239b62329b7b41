"""Gathers a class, and all of this project's source that it needs, into the text of one module."""

import ast
import symtable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

OURS = ("envs", "genomes")
STAND_INS = {"genomes.jit": "genomes.jit.interpreted"}


class Definition(NamedTuple):
    node: ast.stmt
    text: str


@cache
def _definitions(module: str) -> dict[str, Definition]:
    """The top-level statement behind each name of a module."""
    spec = find_spec(module)
    source = Path(spec.origin if spec and spec.origin else module).read_text("utf-8")
    lines, found = source.splitlines(), {}
    for node in ast.parse(source).body:
        first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        definition = Definition(node, "\n".join(lines[first - 1 : node.end_lineno]))
        match node:
            case ast.FunctionDef() | ast.ClassDef():
                found[node.name] = definition
            case ast.Import() | ast.ImportFrom():
                found |= {alias.asname or alias.name: definition for alias in node.names}
            case ast.Assign() | ast.AnnAssign():
                stored = (each for each in ast.walk(node) if isinstance(each, ast.Name))
                found |= {each.id: definition for each in stored if isinstance(each.ctx, ast.Store)}
    return found


def _globals_used(text: str) -> list[str]:
    tables, names = [symtable.symtable(text, "<bundle>", "exec")], []
    for table in tables:
        tables += table.get_children()
        names += [each.get_name() for each in table.get_symbols() if each.is_referenced() and each.is_global()]
    return names


def bundle(*kinds: Any) -> str:
    """Each definition follows those that it uses. All share one namespace, so no two may share a name."""
    imports: set[str] = set()
    texts: dict[str, None] = {}
    owners: dict[str, str] = {}

    def include(module: str, name: str) -> None:
        if name not in _definitions(module):  # a builtin
            return
        node, text = _definitions(module)[name]
        if isinstance(node, ast.ImportFrom) and node.module and node.module.partition(".")[0] in OURS:
            original = next(alias.name for alias in node.names if name == (alias.asname or alias.name))
            include(STAND_INS.get(node.module, node.module), original)
            if original != name:
                texts[f"{name} = {original}"] = None
        elif isinstance(node, ast.Import | ast.ImportFrom):
            imports.add(text)
        elif name not in owners:
            owners[name] = module
            for used in _globals_used(text):
                include(module, used)
            texts[text] = None
        elif owners[name] != module:
            raise RuntimeError(f"{name} is defined in both {module} and {owners[name]}")

    for kind in kinds:
        include(kind.__module__, kind.__name__)
    return "\n\n\n".join(["\n".join(sorted(imports)), *texts])
