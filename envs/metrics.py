"""What a game measures."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Metric(NamedTuple):
    """One figure of a game, and how it is summed up over many.

    Attributes:
        name: Any text.
        kind: A "mean" is averaged. A "rate" lies from 0 to 1, and is shown as a percentage. A "count" is added up.
        table: Puts it among the details under this heading, with no interval. It may then be NaN for a game to
            which it does not apply.
    """

    name: str
    kind: Literal["mean", "rate", "count"] = "mean"
    table: str = ""

    @property
    def key(self) -> str:
        """Its name in a report."""
        return f"mean_{self.name}" if self.kind == "mean" and not self.table else self.name


SCORE, MOVES, WIN_RATE = Metric("score"), Metric("moves"), Metric("win_rate", "rate")
RESULTS = {  # each with what it adds to the win rate
    Metric("wins", "count", "results"): 1.0,
    Metric("draws", "count", "results"): 0.5,
    Metric("losses", "count", "results"): 0.0,
}


def as_metrics(declared: Iterable[str | Metric]) -> tuple[Metric, ...]:
    """A bare name is a mean, unless it is the win rate that every game shares."""
    shared = {WIN_RATE.name: WIN_RATE}
    return tuple(each if isinstance(each, Metric) else shared.get(each, Metric(each)) for each in declared)


def names_of(metrics: Iterable[Metric]) -> list[str]:
    return [metric.name for metric in metrics]
