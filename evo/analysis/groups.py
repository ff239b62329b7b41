"""Sorts runs into groups that differ only in their seed, and names each by what sets it apart."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from evo.config import Config
from evo.storage.checkpoint import load_run
from evo.storage.files import shown
from evo.storage.plain import encode
from evo.storage.run import Run
from genomes import InputError

Settings = dict[str, Any]


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(encode(value), separators=(",", ":"), ensure_ascii=False)


def label_of(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{key} = {text_of(value)}" for key, value in settings.items())


def differing(one: Config, other: Config) -> dict[str, tuple[Any, Any]]:
    """Each setting in which they differ, with both values."""
    first, second = one.flat(), other.flat()
    values = {key: (first.get(key), second.get(key)) for key in first | second}
    return {key: (ours, theirs) for key, (ours, theirs) in values.items() if encode(ours) != encode(theirs)}


def runs_in(folder: Path) -> list[tuple[Settings, list[Run]]]:
    """Each group of the folder's runs, with the fewest settings that tell it from the others."""
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in (".h5", ".hdf5"))
    groups: list[list[Run]] = []
    for run in (load_run(path, whole=False) for path in paths):
        kin = next((group for group in groups if not differing(group[0].config, run.config).keys() - {"seed"}), None)
        if kin is None:
            groups.append(kin := [])
        kin.append(run)
    if not groups:
        raise InputError(f"There is no run in {shown(folder)}.")
    tables = [group[0].config.flat() for group in groups]
    keys = _telling_keys(tables)
    named = [({key: table.get(key) for key in keys}, group) for table, group in zip(tables, groups, strict=True)]
    return sorted(named, key=lambda each: [_in_order(value) for value in each[0].values()])


def _telling_keys(tables: Sequence[Settings]) -> list[str]:
    def kinds(keys: Sequence[str]) -> int:
        return len({tuple(text_of(table.get(key)) for key in keys) for table in tables})

    candidates = [key for key in dict.fromkeys(key for table in tables for key in table) if key != "seed"]
    candidates.sort(key=lambda key: not key.endswith(".name"))  # a name brings other settings with it
    keys: list[str] = []
    for key in candidates:
        if kinds([*keys, key]) > kinds(keys):
            keys.append(key)
    for key in keys[::-1]:
        if not key.endswith(".name") and kinds(rest := [each for each in keys if each != key]) == len(tables):
            keys = rest
    return keys


def _in_order(value: Any) -> tuple[list[float], str]:
    numbers = value if isinstance(value, list | tuple) else [value]
    return [each for each in numbers if isinstance(each, int | float)], text_of(value)
