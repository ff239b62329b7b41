"""From a name to the user's object, and back."""

import ast
import importlib
import inspect
import operator
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from envs.code import ledger
from envs.code.modules import Module, imported, locate
from envs.code.roles import ENVIRONMENTS, Role
from genomes.errors import InputError, unknown

_folders_used: set[Path] = set()


@dataclass(eq=False)
class Code:
    """The user's code of one run."""

    folders: tuple[Path, ...] = ()  # searched first: beside the config
    is_from_checkpoint: bool = False
    homes: dict[str, tuple[Path, str]] = field(default_factory=dict)  # each name's folder, and its module's digest
    objects: dict[str, Any] = field(default_factory=dict)  # given from Python, by name

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"objects": {}}  # a worker gets them within the game that it plays

    def record(self, beside: Path) -> dict[str, dict[str, str]]:
        """What a checkpoint in the folder `beside` keeps, to find the same code again."""
        return {
            name: {"folder": _relative(folder, beside), "sha256": digest}
            for name, (folder, digest) in self.homes.items()
        }

    @classmethod
    def from_record(cls, record: Mapping[str, Mapping[str, str]], beside: Path) -> "Code":
        homes = {name: ((beside / home["folder"]).resolve(), home["sha256"]) for name, home in record.items()}
        return cls(is_from_checkpoint=True, homes=homes)

    def name_of(self, source: Any) -> str:
        """Takes in an object that was given from Python. An instance goes by the name of its class."""
        named = source if hasattr(source, "__qualname__") else type(source)
        module = imported(named.__module__) or Module(named.__module__, None)
        if module.name == "__main__" and module.file and _has_main_guard(module) and module.file.stem.isidentifier():
            module = Module(module.file.stem, module.file)  # importing the script does not run it again
        name = f"{module.name}:{named.__qualname__}"
        while self.objects.setdefault(name, source) is not source:  # two lambdas have one name
            name += "'"
        if is_importable(source) and module.name != "__main__":
            self._adopt(name, module)
        return name

    def load(self, name: str, role: Role) -> Any:
        """The object that `module:name` names. Nothing is imported unless it may play that role."""
        if name in self.objects:
            return self.objects[name]
        module_name, _, attribute = name.partition(":")
        if "<" in attribute:
            raise given_as_object(name, role)
        parts = module_name.split(".") + ([] if role is ENVIRONMENTS else attribute.split("."))
        if not all(part.isidentifier() for part in parts):
            raise InputError(f"A {role.noun} of your own is named module:name, such as {role.example}; got {name!r}.")
        if module_name == "__main__":
            return _from_main(name, role)
        module = self._locate(name, role)
        self._vet(name, module, role)
        running = _import(module)
        self._adopt(name, module)
        try:
            return running if role is ENVIRONMENTS else operator.attrgetter(attribute)(running)
        except AttributeError:
            raise InputError(f"{module.file} does not define {attribute} when it is imported.") from None

    def _adopt(self, name: str, module: Module) -> None:
        if not module.is_installed:
            self.homes[name] = module.folder, module.digest
            ledger.remember(name, module)

    def _locate(self, name: str, role: Role) -> Module:
        module_name = name.partition(":")[0]
        at_hand = [module for folder in (*self.folders, Path.cwd(), None) if (module := locate(module_name, folder))]
        if name in self.homes:
            folder, digest = self.homes[name]
            if at_home := locate(module_name, folder):
                if at_home in at_hand or ledger.knows(name, at_home):
                    return at_home
                if not (at_hand := [module for module in at_hand if module.digest == digest]):
                    raise InputError(
                        f"This run's {role.noun} is {at_home.file}, which you have not trained with, so it is not "
                        "run. If you trust that file, give the command again from its folder."
                    )
            elif not any(module.digest == digest for module in at_hand):  # the checkpoint was moved
                last = ledger.last_folder(name, digest)
                at_hand = [module] if last and (module := locate(module_name, last)) else at_hand
        if not at_hand:
            raise InputError(
                f"Cannot import the {role.noun}'s module {module_name!r}. Run from its folder, or install it."
            )
        return at_hand[0]

    def _vet(self, name: str, module: Module, role: Role) -> None:
        attribute = name.partition(":")[2]
        if role.is_recognised(module, attribute):
            return
        if not module.is_installed and ledger.knows(name, module):
            return
        if not module.is_installed and role is not ENVIRONMENTS:
            definition = module.definition(attribute)
            if definition is None and "." not in attribute:
                names = [node.name for node in module.tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
                raise unknown(f"name in {module.name}", attribute, names)
            # The user's own config may name the user's own code in forms that cannot be recognised unrun.
            if definition and not (self.is_from_checkpoint or definition.module.is_installed):
                is_function = isinstance(definition.statement, ast.FunctionDef)
                if not is_function or definition.statement.args.args:  # type: ignore[attr-defined]
                    return
        raise _unrecognised(name, role)


def is_importable(source: Any) -> bool:
    return hasattr(source, "__qualname__") and "<" not in source.__qualname__ and not inspect.ismethod(source)


def given_as_object(name: str, role: Role) -> InputError:
    return InputError(
        f"The {role.noun} {name} was given as an object, and cannot be imported by name. From Python, use the Run "
        "that evo.train returned, or give it again: evo.resume(path, task=..., settings=...). evo.load_agent(path) "
        "works without it."
    )


def _unrecognised(name: str, role: Role) -> InputError:
    return InputError(f"{name} is not recognisably a {role.noun}, so it is not run. It must be {role.looks_like}.")


def _from_main(name: str, role: Role) -> Any:
    """What a notebook's cell defines."""
    attribute = name.partition(":")[2]
    found = vars(sys.modules["__main__"]).get(attribute)
    if getattr(found, "__module__", None) != "__main__":
        raise given_as_object(name, role)
    if not role.is_recognised_running(found):
        raise _unrecognised(name, role)
    return found


def _has_main_guard(module: Module) -> bool:
    tests = (ast.unparse(node.test) for node in module.tree.body if isinstance(node, ast.If))
    return "__name__ == '__main__'" in tests


def _relative(folder: Path, beside: Path) -> str:
    return Path(os.path.relpath(folder, beside) if folder.drive == beside.drive else folder).as_posix()


def _import(module: Module) -> Any:
    """Two of the user's folders may each hold a `my_game.py`, and one process may play both."""
    if not module.is_installed:
        top = module.name.partition(".")[0]
        rival = imported(top)
        if rival and rival.file and rival.is_installed:
            raise InputError(f"{module.file} has the name of Python's or a library's module {top!r}. Rename it.")
        used = tuple(map(str, _folders_used))
        for name in list(sys.modules):
            is_suspect = name.partition(".")[0] == top or _is_from(used, name)
            if is_suspect and locate(name, module.folder) not in (None, imported(name)):
                del sys.modules[name]
        if module.folder in _folders_used or locate(module.name) != module:
            sys.path[:] = [str(module.folder), *(each for each in sys.path if each != str(module.folder))]
        _folders_used.add(module.folder)
    return importlib.import_module(module.name)


def _is_from(folders: tuple[str, ...], name: str) -> bool:
    file = vars(sys.modules[name]).get("__file__") if inspect.ismodule(sys.modules[name]) else None
    is_inside = str(file).startswith(folders)  # a quick test first: there are thousands of modules
    return is_inside and any(str(file).startswith(str(Path(folder, name.partition(".")[0]))) for folder in folders)
