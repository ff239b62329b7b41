"""A user's function or class, behind the Task protocol."""

import importlib
import inspect
import operator
import sys
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any

import numpy as np
from pydantic import Field, PositiveInt

from envs.checker import check_task
from envs.settings import Blueprint, Table
from envs.task import Task
from genomes import InputError, Network
from genomes.errors import unknown
from genomes.policy import Policy


class Settings(Table):
    name: str
    inputs: PositiveInt | None = None
    outputs: PositiveInt | None = None
    arguments: dict[str, Any] = Field(default_factory=dict)
    importable: bool = True  # false for an instance, or for code in a notebook or in the script that was run


class FunctionTask(Task):
    """`play(policy, seed)` plays one game. It returns a score, or a dict of figures with a "score" among them."""

    def __init__(self, play: Callable[..., Any], network: Network, arguments: Mapping[str, Any]) -> None:
        self.play, self.arguments, self.networks = play, arguments, {"policy": network}
        first = play(Policy(network, np.zeros(network.genes)), 0, **arguments)
        self.metrics = tuple(first) if isinstance(first, Mapping) else ("score",)

    def evaluate(self, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        policies = (Policy(self.networks["policy"], genome) for genome in genomes)
        return np.array([[self._figures(policy, seed) for seed in seeds.tolist()] for policy in policies], np.float64)

    def _figures(self, policy: Policy, seed: int) -> list[Any]:
        result = self.play(policy, seed, **self.arguments)
        figures = [result.get(name) for name in self.metrics] if isinstance(result, Mapping) else [result]
        if len(figures) != len(self.metrics) or not all(isinstance(each, Real | np.bool_) for each in figures):
            raise InputError(
                f"The task returned the wrong shape: it must be one number, or a dict with a number for each of "
                f"{self.metrics}; got {result!r:.80}."
            )
        return figures


class ObjectTask(Task):
    """Gives the protocol's defaults to an object that does not inherit them."""

    def __init__(self, inner: Any) -> None:
        if not isinstance(getattr(inner, "networks", None), Mapping) or not hasattr(inner, "evaluate"):
            raise InputError(
                'A task class needs `evaluate(genomes, seeds)` and `networks = {"policy": Network((4, 8, 2))}`; '
                f"{type(inner).__name__} lacks one."
            )
        self.inner = inner
        self.networks = dict(inner.networks)
        for name in ("metrics", "objectives", "compiled", "interface"):
            setattr(self, name, getattr(inner, name, getattr(Task, name)))

    def evaluate(self, genomes: np.ndarray, seeds: np.ndarray) -> np.ndarray:
        return self.inner.evaluate(genomes, seeds)

    def for_testing(self) -> Task:
        return ObjectTask(self.inner.for_testing()) if hasattr(self.inner, "for_testing") else self


def table_for(source: Any) -> dict[str, Any]:
    """The `[task]` table that stands for an object."""
    named = source if hasattr(source, "__qualname__") else type(source)
    is_global = named.__module__ != "__main__" and "<" not in named.__qualname__ and not inspect.ismethod(source)
    return {"name": f"{named.__module__}:{named.__qualname__}", "importable": is_global and named is source}


def _import(settings: Settings) -> Any:
    if not settings.importable:
        raise InputError(
            f"The task {settings.name} was given as an object, and cannot be imported by name. "
            "From Python, continue with evo.resume(path, task=...), or play it with evo.load_agent(path)."
        )
    module, _, attribute = settings.name.partition(":")
    if not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
        raise InputError(f"A task of your own is named module:name, such as my_game:play; got {settings.name!r}.")
    if "" not in sys.path:
        sys.path.append("")  # the working folder, which a console script does not search
    try:
        found = importlib.import_module(module)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise  # the user's module is there, and its own import failed
        raise InputError(f"Cannot import the task's module {module!r}. Run from its folder, or install it.") from None
    try:
        return operator.attrgetter(attribute)(found)
    except AttributeError:
        raise unknown(f"name in {module}", attribute, [name for name in vars(found) if name[0] != "_"]) from None


def make_task(settings: Settings, blueprint: Blueprint, source: Any = None) -> Task:
    """The task, checked. This imports and runs the user's code."""
    source = _import(settings) if source is None else source
    task: Task
    if inspect.isclass(source):
        task = ObjectTask(source(**settings.arguments))
    elif hasattr(source, "evaluate") or not callable(source):
        task = ObjectTask(source)
    elif settings.inputs and settings.outputs:
        task = FunctionTask(source, blueprint.network(settings.inputs, settings.outputs), settings.arguments)
    else:
        raise InputError("A task function needs its network's ends. Set task.inputs and task.outputs.")
    check_task(task)
    return task
