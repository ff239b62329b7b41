"""Checks that the parts of a stored run fit one another. A file can be valid HDF5, and yet not be a run."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from envs.metrics import Metric
from evo.storage.run import Arrays, Run


def check_soundness(run: Run) -> None:
    """Raises `ValueError` or `LookupError`, which name the part at fault."""
    genes, metrics = len(run.champion), len(run.metrics)
    if any(np.shape(values) != (run.generation,) for values in run.history.values()):
        raise ValueError("its history and its count of generations disagree")
    if run.generation:  # an imported run has only a genome
        _check_rows("population", run.population, genomes=genes, means=metrics, fitness=None)
    _check_rows("hall of fame", run.hall_of_fame, genomes=genes, means=metrics)
    _check_rows("list of champions", run.champions, genomes=genes, generations=2)
    if bool(run.hall_of_fame) != bool(run.generation and run.population):
        raise ValueError("it has only one of its population and its hall of fame")
    if run.champions and not (run.champions["generations"] >= 1).all():
        raise ValueError("its champions' generations are malformed")
    for name, dimensions in (("origin", 1), ("leader.best", 1), ("league", 2), ("league.exploiters", 2)):
        if name in run.state and run.state[name].shape[dimensions - 1 :] != (genes,):
            raise ValueError(f"its {name} does not fit its networks")
    _check_figures(run)
    _check_changes(run.changes, run.generation)


def _check_rows(part: str, arrays: Arrays, **widths: int | None) -> None:
    """A part is absent, or has all its matrices, with a row each for every genome. A width of None is 2 or more."""
    if not arrays:
        return
    if arrays.keys() != widths.keys() or not arrays["genomes"].size:
        raise ValueError(f"its {part} is incomplete")
    for name, width in widths.items():
        shape = arrays[name].shape
        if len(shape) != 2 or shape != (len(arrays["genomes"]), max(2, shape[1]) if width is None else width):
            raise ValueError(f"its {part} has {name} of shape {shape}")


def _check_figures(run: Run) -> None:
    if not all(isinstance(text, str) for texts in (*run.metrics, run.notes) for text in texts):
        raise ValueError("its metrics or its notes are not text")
    figures = [run.validation[metric.name] for metric in run.metrics] if run.validation else []
    if run.test:
        figures += [run.test["games"], *(each for metric in run.metrics for each in _tested(run.test, metric))]
    if not all(isinstance(figure, int | float) for figure in figures):
        raise ValueError("its champion's figures are not numbers")


def _tested(test: Mapping[str, Any], metric: Metric) -> list[Any]:
    extremes = [test.get(f"{end}_{metric.name}") for end in ("min", "max")]
    figures = [test[metric.key], *(test[f"{metric.key}_ci95"] or ()), *extremes]
    return [figure for figure in figures if figure is not None]


def _check_changes(changes: list[dict[str, Any]], generation: int) -> None:
    for change in changes:
        pairs = change["settings"].values()
        if change["generation"] not in range(generation + 1) or any(len(pair) != 2 for pair in pairs):
            raise ValueError("its changes are malformed")
