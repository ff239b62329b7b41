"""Reads a checkpoint of format 1 as the parts of today's."""

import json
from typing import Any

import h5py

from envs.metrics import Metric, as_metrics
from evo.storage.hdf5 import read_array
from evo.training.history import GROUPS

CMA_SETTINGS = ("name", "sigma", "restart_every")


def parts(file: h5py.File, groups: tuple[str, ...]) -> dict[str, Any]:
    config = json.loads(file.attrs["config"])
    best = {name: json.loads(file["best"].attrs[name]) for name in ("networks", "interface", "validation", "test")}
    if config["task"]["name"].lower() == "gym":
        config["task"]["compiled"] = False  # it goes on in the environment in which it began
    is_own_task = ":" in config["task"]["name"]
    metrics = _metrics(list(best["validation"]), is_own_task)
    # A "/" in a metric's name made groups within the history, so its columns are looked up and not listed.
    columns = [f"{group}_{metric.name}" for metric in metrics for group in GROUPS]
    return {
        **best,
        **{
            group: {name: read_array(data) for name, data in file[group].items()}
            for group in groups
            if group != "history"
        },
        "history": {name: read_array(file[f"history/{name}"]) for name in columns},
        "config": config | {"algorithm": _algorithm(config["algorithm"])},
        "networks": {
            name: {"kind": "perceptron", "scaling": None, **shape} for name, shape in best["networks"].items()
        },
        "test": _with_todays_keys(best["test"], metrics),
        "metrics": metrics,
        "notes": [],
        "code": {},
        "can_be_watched": not is_own_task,
    }


def _metrics(names: list[str], is_own_task: bool) -> tuple[Metric, ...]:
    """Format 1 did not say what its metrics were. In the built-in games, the name does."""
    return as_metrics(Metric(name, "rate") if name.endswith("_rate") and not is_own_task else name for name in names)


def _with_todays_keys(test: dict[str, Any], metrics: tuple[Metric, ...]) -> dict[str, Any]:
    renamed = {
        metric.name + ending: metric.key + ending
        for metric in metrics
        for ending in ("", "_ci95")
        if metric.name.endswith("_rate")
    }
    return {renamed.get(key, key): value for key, value in test.items()}


def _algorithm(table: dict[str, Any]) -> dict[str, Any]:
    """Format 1 held every algorithm's settings in each run."""
    names = CMA_SETTINGS if table["name"] == "cma" else table
    return {name: table[name] for name in names if table[name] is not None}
