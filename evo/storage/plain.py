"""Python's values as JSON, such that they come back exactly as they were. What cannot is refused.

A value that JSON lacks becomes an object with one key, which starts with "$".
"""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from genomes import InputError

DEEPEST = 32
NUMBERS = "biuf"


def encode(value: Any, where: str = "", depth: int = 0) -> Any:
    if depth > DEEPEST:
        raise InputError(f"The setting {where:.60} is nested more than {DEEPEST} deep.")

    def each(values: Any) -> list[Any]:
        return [encode(item, where, depth + 1) for item in values]

    kind = type(value)
    if value is None or kind in (bool, int, str):
        return value
    if kind is float:
        return value if math.isfinite(value) else {"$float": str(value)}
    if kind is list:
        return each(value)
    if kind is tuple:
        return {"$tuple": each(value)}
    if kind is dict and all(type(key) is str and not key.startswith("$") for key in value):
        return {key: encode(item, f"{where}.{key}".lstrip("."), depth + 1) for key, item in value.items()}
    if kind is dict:
        return {"$dict": each(map(list, value.items()))}
    if isinstance(value, Path):
        return {"$path": str(value)}
    if isinstance(value, np.generic) and value.dtype.kind in NUMBERS:
        return {"$number": [value.dtype.name, *each([value.item()])]}
    if kind is np.ndarray and value.dtype.kind in NUMBERS:
        return {"$array": [value.dtype.name, list(value.shape), each(value.ravel().tolist())]}
    raise InputError(
        f"A checkpoint cannot hold the {kind.__name__} in {where}. Give numbers, text, paths, lists, tuples, dicts or "
        "arrays of numbers, and make anything else from those inside your code."
    )


def _array(name: str, shape: list[int], values: list[Any]) -> np.ndarray:
    if np.dtype(name).kind not in NUMBERS:
        raise ValueError(f"it has an array of {name}")
    return np.array(values, name).reshape(shape)


_DECODERS: dict[str, Callable[[Any], Any]] = {
    "$float": float,
    "$tuple": tuple,
    "$dict": dict,
    "$path": Path,
    "$number": lambda parts: _array(parts[0], [], parts[1:])[()],
    "$array": lambda parts: _array(*parts),
}


def decode(table: dict[str, Any]) -> Any:
    """The `object_hook` with which `json.loads` undoes `encode`."""
    for key in table.keys() & _DECODERS.keys():
        return _DECODERS[key](table[key])
    return table
