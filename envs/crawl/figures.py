"""What is reported of matches."""

import numpy as np

from envs.crawl.diagnostics import FIGURES, NOT_YET
from envs.crawl.engine.world import ENDINGS, ONE_SCROLLED, UNFINISHED
from envs.crawl.kaggle.submission import FAULTS
from envs.metrics import MOVES, RESULTS, WIN_RATE, Metric

SCROLL_PENALTY = 1.0  # such a loss counts twice: any opponent at all would have won that game
TURN_PENALTY = 3e-4  # without it a population drifts into farming alone, and loses to thriftier farmers
MERIT, SHAPING, ENERGY = Metric("merit"), Metric("shaping"), Metric("energy")
FIELDS = {WIN_RATE: "result", SHAPING: "shaping", MOVES: "moves", ENERGY: "energy"}
WAYS_TO_END = {
    Metric(f"{how}, {name}", "count", "endings"): (ending, result)
    for ending, how in enumerate(ENDINGS)
    for name, result in (("won", 1.0), ("drawn", 0.5), ("lost", 0.0))
    if ending != UNFINISHED
}
DIAGNOSTICS = tuple(Metric(name, table="diagnostics") for name in FIGURES)
FAULT_COUNTS = tuple(Metric(f"{who}_{fault}", "count", "faults") for who in ("player", "opponent") for fault in FAULTS)

OF_TRAINING = (WIN_RATE, MERIT, SHAPING, MOVES)
OF_MEASURING = (WIN_RATE, MOVES, ENERGY, *RESULTS, *WAYS_TO_END, *DIAGNOSTICS)


def figure(metric: Metric, matches: np.ndarray, faults: np.ndarray) -> np.ndarray:
    """`faults` has a last axis for `FAULT_COUNTS`."""
    if metric in FIELDS:
        return matches[FIELDS[metric]]
    if metric == MERIT:
        is_scrolled_off = (matches["ending"] == ONE_SCROLLED) & (matches["result"] == 0)
        return matches["result"] * (1 - TURN_PENALTY * matches["moves"]) - SCROLL_PENALTY * is_scrolled_off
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
