"""What all charts share."""

import re

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from envs.drawing import palette
from evo.pictures.files import as_png

LEGEND_WIDTH = 90  # characters
LEGEND_ROW_INCHES = 0.22


class Chart(Figure):
    """A matplotlib figure that a notebook shows without pyplot."""

    def _repr_png_(self) -> bytes:
        return as_png(self)


def words(name: str) -> str:
    return re.sub(r"(.+)_win_rate", r"win rate v \1", name).replace("_", " ")


def colour(place: int) -> str:
    return palette.SERIES[place % len(palette.SERIES)]


def add_legend(figure: Figure, keys: list[Line2D]) -> None:
    """Below the panels. The figure grows by its rows."""
    labels = [str(key.get_label()) for key in keys]
    labels = [label if len(label) <= LEGEND_WIDTH else f"...{label[3 - LEGEND_WIDTH :]}" for label in labels]
    columns = max(1, min(4, (LEGEND_WIDTH + 20) // (max(map(len, labels)) + 6)))
    figure.set_figheight(figure.get_figheight() + LEGEND_ROW_INCHES * ((len(keys) - 1) // columns))
    legend = figure.legend(keys, labels, loc="outside lower center", ncols=columns, frameon=False, handlelength=3)
    for text in legend.get_texts():
        text.set_parse_math(False)  # a "$" in a file's name is text
