"""Means with their 95% intervals. A measure is a matrix: a row per seed, a column per seat."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

Z = 1.959964
Measures = Mapping[str, np.ndarray]


def key_of(measure: str) -> str:
    return measure if measure.endswith("_rate") else f"mean_{measure}"


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: exact for 1 and 2 degrees of freedom, then Fisher's series."""
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1]
    terms = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def mean_interval(values: np.ndarray) -> list[float] | None:
    """The games on one seed are not independent, so the seed is the unit. One seed gives no interval."""
    per_seed = values.mean(axis=1)
    if len(per_seed) < 2:
        return None
    reach = _student(len(per_seed) - 1) * per_seed.std(ddof=1) / math.sqrt(len(per_seed))
    return [float(per_seed.mean() - reach), float(per_seed.mean() + reach)]


def rate_interval(values: np.ndarray) -> list[float]:
    """Wilson's interval over seeds, which stays honest when every game is won."""
    rate, count = float(values.mean()), len(values)
    centre = rate + Z**2 / (2 * count)
    reach = Z * math.sqrt(max(0.0, rate * (1 - rate)) / count + Z**2 / (4 * count**2))
    low, high = ((centre + sign * reach) / (1 + Z**2 / count) for sign in (-1, 1))
    return [max(0.0, min(low, rate)), min(1.0, max(high, rate))]


def summarise(measures: Measures) -> dict[str, Any]:
    summary: dict[str, Any] = {"games": next(iter(measures.values())).size}
    for name, values in measures.items():
        key, is_rate = key_of(name), name.endswith("_rate") and values.min() >= 0 and values.max() <= 1
        summary[key] = float(values.mean())
        summary[f"{key}_ci95"] = rate_interval(values) if is_rate else mean_interval(values)
        if not is_rate:
            summary[f"min_{name}"], summary[f"max_{name}"] = float(values.min()), float(values.max())
    return summary


def paired_differences(measures: Measures, reference: Measures) -> dict[str, Any]:
    differences: dict[str, Any] = {}
    for name, values in measures.items():
        differences[key_of(name)] = float((values - reference[name]).mean())
        differences[f"{key_of(name)}_ci95"] = mean_interval(values - reference[name])
    return differences
