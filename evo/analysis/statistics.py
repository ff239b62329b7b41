"""Means with their 95% intervals. A metric's values are a matrix: a row per seed, a column per seat.

The games on one seed are not independent, so the seed is the unit.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from envs.metrics import Metric

Z = 1.959964
FEWEST_EXCEPTIONS = 5  # seeds that differ from a result that nearly all share, before they say how rare they are
Measures = Mapping[Metric, np.ndarray]


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t: exact for 1 and 2 degrees of freedom, then Fisher's series."""
    if freedom <= 2:
        return (12.706, 4.303)[freedom - 1]
    terms = (Z**3 + Z) / 4, (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96, (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def _varies_too_little(samples: np.ndarray) -> bool:
    exceptions = int((~np.isclose(samples, np.median(samples), rtol=1e-12, atol=0)).sum())
    return exceptions < min(FEWEST_EXCEPTIONS, len(samples) / 2)


def mean_interval(values: np.ndarray) -> list[float] | None:
    """Student's interval, lengthened on the side of a long tail. None where the results vary too little to give one.

    A sample that lacks its share of rare disasters is wrong about both the mean and the spread. So that side
    allows for the variance growing with the mean, as Wilson's interval does for a rate.
    """
    samples = values.mean(axis=1)
    if _varies_too_little(samples):
        return None
    count, mean, scale = len(samples), samples.mean(), np.ptp(samples)
    deviations = (samples - mean) / scale  # so that no power overflows
    variance, quantile = deviations.var(ddof=1), student(count - 1)
    reach = quantile * math.sqrt(variance / count)
    lean = quantile**2 * (deviations**3).mean() / (2 * count * variance)
    far = abs(lean) + math.hypot(lean, reach)
    below, above = (far, reach) if lean < 0 else (reach, far)
    return [float(mean - scale * below), float(mean + scale * above)]


def rate_interval(values: np.ndarray) -> list[float]:
    """Wilson's interval, which stays honest when every game is won. After one or two events it reaches the end."""
    rate, count = float(values.mean()), len(values)
    centre = rate + Z**2 / (2 * count)
    reach = Z * math.sqrt(max(0.0, rate * (1 - rate)) / count + Z**2 / (4 * count**2))
    low, high = ((centre + sign * reach) / (1 + Z**2 / count) for sign in (-1, 1))
    return [0.0 if rate * count < 2.5 else low, 1.0 if (1 - rate) * count < 2.5 else high]


def rate_difference_interval(differences: np.ndarray) -> list[float]:
    """Bonett and Price's: with one seed added in each player's favour, it has a width even where they never differ."""
    samples, mean = np.append(differences.mean(axis=1), [-1, 1]), float(differences.mean())
    centre, reach = float(samples.mean()), Z * float(samples.std()) / math.sqrt(len(samples))
    return [max(-1.0, min(mean, centre - reach)), min(1.0, max(mean, centre + reach))]


def summarise(measures: Measures) -> dict[str, Any]:
    summary: dict[str, Any] = {"games": next(iter(measures.values())).size}
    for metric, values in measures.items():
        summary[metric.key] = float(values.mean())
        summary[f"{metric.key}_ci95"] = rate_interval(values) if metric.kind == "rate" else mean_interval(values)
        if metric.kind != "rate":
            summary[f"min_{metric.name}"], summary[f"max_{metric.name}"] = float(values.min()), float(values.max())
    return summary


def paired_differences(measures: Measures, reference: Measures) -> dict[str, Any]:
    summary: dict[str, Any] = {}
    for metric, values in measures.items():
        differences = values - reference[metric]
        interval = rate_difference_interval if metric.kind == "rate" else mean_interval
        summary[metric.key], summary[f"{metric.key}_ci95"] = float(differences.mean()), interval(differences)
    return summary


def welch(one: np.ndarray, other: np.ndarray) -> float:
    """The p-value of Welch's test that two independent samples have one mean. It is 1 for fewer than three each."""
    sizes = np.array([len(one), len(other)])
    if sizes.min() < 3 or np.isclose(one.mean(), other.mean(), rtol=1e-12, atol=0):
        return 1.0
    if not (np.ptp(one) or np.ptp(other)):  # no spread to judge by: the chance that a shuffle parts them so
        return min(1.0, 2 / math.comb(sizes.sum(), sizes[0]))
    shares = np.array([one.var(ddof=1), other.var(ddof=1)]) / sizes
    freedom = shares.sum() ** 2 / (shares**2 / (sizes - 1)).sum()
    # With t = sqrt(freedom) * tan(angle), Student's density is a power of the angle's cosine.
    angle = math.atan(abs(one.mean() - other.mean()) / math.sqrt(shares.sum() * freedom))
    midpoints = angle + (math.pi / 2 - angle) * (np.arange(2000) + 0.5) / 2000
    tail = (np.cos(midpoints) ** (freedom - 1)).mean() * (math.pi / 2 - angle)
    return min(
        1.0, float(2 * tail * math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))) / math.pi**0.5
    )


def holm(p_values: Sequence[float]) -> list[float]:
    """Raised so that 0.05 is the chance of any false finding among them all."""
    order = np.argsort(p_values, kind="stable").astype(int)
    raised = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    return np.minimum(1.0, raised)[np.argsort(order)].tolist()
