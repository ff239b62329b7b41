"""Search algorithms behind `ask` and `tell`. A new one is one file, and one line of `ALGORITHMS`."""

import inspect
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from envs.code import ALGORITHM, Code
from envs.settings import Table, table_of
from evo.algorithms.base import Algorithm, Operator
from evo.algorithms.results import Results
from evo.config import AlgorithmSettings, Config
from genomes.errors import InputError, unknown

__all__ = ["ALGORITHMS", "Algorithm", "Results"]

ALGORITHMS = {
    "genetic": "evo.algorithms.genetic:Genetic",
    "cma": "evo.algorithms.cma:Cma",
    "es": "evo.algorithms.es:Es",
    "neat": "evo.algorithms.neat:Neat",
}


def find(name: str, code: Code) -> Any:
    """The class of a built-in algorithm, or the user's `module:Class`."""
    if ":" not in name:
        if name not in ALGORITHMS:
            raise unknown("algorithm", name, [*ALGORITHMS, "module:Class"])
        return resolve_name(ALGORITHMS[name])
    kind = code.load(name, ALGORITHM)
    is_whole = inspect.isclass(kind) and hasattr(kind, "ask") and hasattr(kind, "tell")
    if not (is_whole and {"population", "genes"} <= set(inspect.signature(kind).parameters)):
        raise InputError(
            f"An algorithm is a class with __init__(self, population, genes), ask(rng) and tell(genomes, results); "
            f"{name} is not."
        )
    return kind


def with_names(table: Mapping[str, Any], code: Code) -> dict[str, Any]:
    """An `[algorithm]` table from Python, with its class and its operators named so that a checkpoint can hold it."""
    named = dict(table)
    for key, value in table.items():
        if key == "name" and not isinstance(value, str):
            named[key] = code.name_of(value)
        elif callable(value):
            named[key] = Operator.describe(value, code)
    return named


def settings_table(kind: type) -> type[Table]:
    return table_of(kind, "population", "genes", "network")


def checked_settings(name: str, given: Mapping[str, Any], code: Code) -> dict[str, Any]:
    """The algorithm's own settings, with its plain defaults written out."""
    table = settings_table(find(name, code))
    takes_any = table.model_config["extra"] != "forbid"
    for key in set() if takes_any else given.keys() - {each.lower() for each in table.names()}:
        if owners := [each for each in ALGORITHMS if key in settings_table(find(each, code)).names()]:
            raise InputError(
                f"The setting algorithm.{key} would have no effect: it belongs to {' and '.join(owners)}, "
                f"and this run's algorithm is {name}. Leave it out."
            )
    settings = table.parse(given, "algorithm.", [f"algorithm.{each}" for each in AlgorithmSettings.names()])
    return {
        key.lower(): dict(value) if isinstance(value, Operator) else value
        for key, value in settings
        if key.lower() in given or isinstance(value, bool | int | float | str)
    }


def can_resume(kind: type) -> bool:
    return hasattr(kind, "recall") or (hasattr(kind, "state") and hasattr(kind, "restore"))


def network_kind(name: str, code: Code) -> str | None:
    return getattr(find(name, code), "network_kind", None)


def owner_of(kind: str) -> str | None:
    """The built-in algorithm that alone knows how to breed this kind of network."""
    if kind == "perceptron":  # spares the usual run every algorithm's imports
        return None
    return next((name for name in ALGORITHMS if network_kind(name, Code()) == kind), None)


def unused(config: Config, code: Code) -> dict[str, str]:
    kind = find(config.algorithm.name, code)
    return kind.unused(config.algorithm.others, bool(config.start_from)) if hasattr(kind, "unused") else {}
