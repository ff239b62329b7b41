"""What is reported of matches."""

import numpy as np

from envs.crawl.diagnostics import FIGURES, NOT_YET
from envs.crawl.engine.world import ENDINGS, UNFINISHED
from envs.crawl.kaggle.submission import FAULTS
from envs.metrics import MOVES, RESULTS, WIN_RATE, Metric

SHAPING, ENERGY = Metric("shaping"), Metric("energy")
FIELDS = {WIN_RATE: "result", SHAPING: "shaping", MOVES: "moves", ENERGY: "energy"}
WAYS_TO_END = {
    Metric(f"{how}, {name}", "count", "endings"): (ending, result)
    for ending, how in enumerate(ENDINGS)
    for name, result in (("won", 1.0), ("drawn", 0.5), ("lost", 0.0))
    if ending != UNFINISHED
}
DIAGNOSTICS = tuple(Metric(name, table="diagnostics") for name in FIGURES)
FAULT_COUNTS = tuple(Metric(f"{who}_{fault}", "count", "faults") for who in ("player", "opponent") for fault in FAULTS)

OF_TRAINING = (WIN_RATE, SHAPING, MOVES)
OF_MEASURING = (WIN_RATE, MOVES, ENERGY, *RESULTS, *WAYS_TO_END, *DIAGNOSTICS)


def figure(metric: Metric, matches: np.ndarray, faults: np.ndarray) -> np.ndarray:
    """`faults` has a last axis for `FAULT_COUNTS`."""
    if metric in FIELDS:
        return matches[FIELDS[metric]]
    if metric in RESULTS:
        return matches["result"] == RESULTS[metric]
    if metric in WAYS_TO_END:
        ending, result = WAYS_TO_END[metric]
        return (matches["ending"] == ending) & (matches["result"] == result)
    if metric in FAULT_COUNTS:
        return faults[..., FAULT_COUNTS.index(metric)]
    return tallied(metric.name, matches["tally"][metric.name])


def tallied(name: str, tallies: np.ndarray) -> np.ndarray:
    """NaN for what never happened."""
    may_be_negative = name == "least_factory_margin"
    return tallies if may_be_negative else np.where(tallies == NOT_YET, np.nan, tallies)
