"""A study's table. A training seed is the unit: each run gives one figure, its champion's mean on fresh games."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from envs.metrics import Metric
from evo.analysis.statistics import holm, mean_interval, welch
from evo.storage.plain import encode

Report = Mapping[str, Any]
LEVEL = 0.05


def study_table(
    settings: Sequence[Report], reports: Sequence[Sequence[Report]], objectives: Sequence[Sequence[str]]
) -> dict[str, Any]:
    """Each argument has an entry for each group. `reports` are those of its runs, as `evaluate` gives them."""
    shared = [each for each in reports[0][0]["metrics"] if all(each in runs[0]["metrics"] for runs in reports)]
    metrics = [Metric(*each) for each in shared]
    samples = [{metric: np.array([run[metric.key] for run in runs]) for metric in metrics} for runs in reports]
    groups = [
        {"settings": encode(dict(own)), "runs": len(runs), **_across_seeds(figures)}
        for own, runs, figures in zip(settings, reports, samples, strict=True)
    ]
    judged = [metric for metric in metrics if all(metric.name in names for names in objectives)] or metrics[:1]
    pairs = [(metric, *pair) for metric in judged for pair in combinations(range(len(groups)), 2)]
    p_values = holm([welch(samples[first][metric], samples[second][metric]) for metric, first, second in pairs])
    differences = [
        {
            **{"group": second, "minus": first, "metric": metric.name},
            "difference": groups[second][metric.key] - groups[first][metric.key],
            **{"p_value": p_value, "is_real": p_value <= LEVEL},
        }
        for (metric, first, second), p_value in zip(pairs, p_values, strict=True)
    ]
    return {"metrics": shared, "groups": groups, "differences": differences}


def _across_seeds(figures: Mapping[Metric, np.ndarray]) -> dict[str, Any]:
    summary: dict[str, Any] = {}
    for metric, values in figures.items():
        interval = mean_interval(values[:, None])
        if interval and metric.kind == "rate":
            interval = np.clip(interval, 0, 1).tolist()
        summary |= {metric.key: float(values.mean()), f"{metric.key}_ci95": interval}
        summary |= {f"min_{metric.name}": float(values.min()), f"max_{metric.name}": float(values.max())}
    return summary
