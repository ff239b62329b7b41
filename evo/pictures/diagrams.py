"""A network as a picture, and as it fires."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from PIL import Image, ImageDraw
from rich.text import Text

from envs.drawing import palette
from envs.players import Evolved
from envs.registry import play_of
from evo.pictures.files import SUFFIXES, Picture, free_name, save
from evo.pictures.style import Chart
from evo.players import PlayerName, find_player
from evo.storage.files import writable
from genomes import InputError
from genomes.errors import exits_refused
from genomes.network import Diagram

MOST_IN_A_COLUMN, MOST_LINKS, LONGEST_NAME = 60, 400, 28
ROW_INCHES, LETTER_INCHES = 0.17, 0.068
POSITIVE, NEGATIVE = palette.BLUE, palette.VERMILION
SHADES = " ░▒▓█"


class Layout(NamedTuple):
    """The part of a network that is drawn."""

    title: str
    columns: list[list[int]]
    names: dict[int, str]  # of the inputs and the outputs
    links: list[tuple[int, int, float]]  # source, target and weight, the weakest first
    omissions: str

    @property
    def rows(self) -> int:
        return max(map(len, self.columns))

    def places(self) -> dict[int, tuple[float, float]]:
        """Across by column, and down from 0 to 1."""
        return {
            neuron: (across, (row + 0.5) / len(column))
            for across, column in enumerate(self.columns)
            for row, neuron in enumerate(column)
        }

    def margins(self) -> tuple[float, float]:
        """Inches for the names, on the left and on the right."""
        left, right = (max(len(self.names[each]) for each in self.columns[end]) for end in (0, -1))
        return 0.3 + LETTER_INCHES * left, 0.3 + LETTER_INCHES * right


def draw(player: PlayerName, out: str | os.PathLike[str] | None = None) -> Picture:
    """Draws a player's networks, with their inputs and outputs named. A large one shows its strongest part.

    Args:
        player: A Run, a checkpoint, or an evolved player from `evo list`.
        out: A .png, .svg, .pdf or .jpg. By default network.png, or network-2.png if that is some other picture.

    Returns:
        The file written, which a notebook shows as the picture.

    Raises:
        InputError: If the player cannot be found, or is hand-written.
    """
    found = find_player(player)
    if not isinstance(found, Evolved):
        raise InputError(f"{found.label} is hand-written, so it has no network to draw.")
    out = free_name(Path.cwd(), "network") if out is None else Path(out).expanduser()
    writable(out, *SUFFIXES)
    return save(_figure(layouts_of(found), found.label)[0], out)


def layouts_of(player: Evolved) -> list[Layout]:
    with exits_refused():
        all_names = play_of(player.game).names(player)
    layouts, first_gene = [], 0
    for (role, network), (inputs, outputs) in zip(player.networks.items(), all_names, strict=True):
        diagram = network.diagram(player.genome[first_gene : first_gene + network.genes])
        first_gene += network.genes
        names = dict(zip(diagram.columns[0], [*_named("input", inputs, network.inputs), "bias"], strict=False))
        names |= dict(zip(diagram.columns[-1], _named("output", outputs, network.outputs), strict=True))
        title = network.describe() if len(player.networks) == 1 else f"{role}: {network.describe()}"
        layouts.append(_strongest_part(title, diagram, names))
    return layouts


def _named(end: str, names: Sequence[str], count: int) -> list[str]:
    if not len(names):
        return [f"{end} {number}" for number in range(count)]
    if isinstance(names, str) or len(names) != count:
        raise InputError(f"{end}_names must be a list of {count} names, one for each {end}; got {names!r:.60}.")
    return [" ".join(str(name).replace("_", " ").split())[:LONGEST_NAME] for name in names]


def _strongest_part(title: str, diagram: Diagram, names: dict[int, str]) -> Layout:
    columns, sources, targets, weights = diagram
    size, strengths = 1 + max(map(max, columns)), np.abs(weights)
    pull = np.bincount(sources, strengths, size) + np.bincount(targets, strengths, size)
    kept = [sorted(sorted(column, key=lambda each: -pull[each])[:MOST_IN_A_COLUMN]) for column in columns]
    is_kept = np.isin(np.arange(size), np.concatenate(kept))
    among_them = np.flatnonzero(is_kept[sources] & is_kept[targets])
    drawn = among_them[np.argsort(strengths[among_them], kind="stable")][-MOST_LINKS:]
    counts = {"neurons": (int(is_kept.sum()), sum(map(len, columns))), "links": (len(drawn), len(weights))}
    parts = [f"{some:,} of {every:,} {what}" for what, (some, every) in counts.items() if some < every]
    links = list(zip(sources[drawn].tolist(), targets[drawn].tolist(), weights[drawn].tolist(), strict=True))
    return Layout(title, kept, names, links, f"the strongest {' and '.join(parts)}" if parts else "")


def _figure(layouts: Sequence[Layout], label: str = "") -> tuple[Chart, list[Axes]]:
    """One panel under another. Without a label it is bare, and as small as it can be."""
    span = max(min(max(4.4 if label else 2.0, 0.9 * len(each.columns)), 16) for each in layouts)
    left, right = np.max([each.margins() for each in layouts], axis=0)
    heading, row = (0.55, ROW_INCHES) if label else (0.08, 0.85 * ROW_INCHES)
    heights = [max(2.6, row * each.rows) for each in layouts]
    footer = 0.35 if label else 0.08
    width, height = left + span + right, sum(heights) + heading * len(layouts) + footer
    figure, top, panels = Chart(figsize=(width, height), dpi=100, facecolor=palette.PAPER), height, []
    for layout, tall in zip(layouts, heights, strict=True):
        top -= heading + tall
        panels.append(figure.add_axes((left / width, top / height, span / width, tall / height)))
        _draw_network(panels[-1], layout, tall)
        if label:
            title = "\n".join(filter(None, [layout.title, layout.omissions]))
            figure.text(0.5, (top + tall + 0.08) / height, title, ha="center", fontsize=8.5, parse_math=False)
    if label:
        key = f"{label[-40:]}.  Blue adds and orange subtracts. A dashed link runs back."
        figure.text(0.5, 0.12 / height, key, ha="center", fontsize=8, color=palette.GREY, parse_math=False)
    return figure, panels


def _draw_network(axes: Axes, layout: Layout, inches: float) -> None:
    places, last = layout.places(), len(layout.columns) - 1
    strongest = max((abs(weight) for *_, weight in layout.links), default=0) or 1.0
    shares = np.array([abs(weight) / strongest for *_, weight in layout.links])
    faintest = 0.1 if len(shares) > 60 else 0.35
    colours = [
        (*to_rgb(POSITIVE if weight >= 0 else NEGATIVE), faintest + (0.85 - faintest) * share)
        for (*_, weight), share in zip(layout.links, shares, strict=True)
    ]
    ends = [(places[source], places[target]) for source, target, _ in layout.links]
    styles = ["solid" if end[0] > start[0] else (0, (3, 2)) for start, end in ends]
    paths = [_path(start, end, 0.16 / inches) for start, end in ends]
    if paths:
        axes.add_collection(LineCollection(paths, colors=colours, linewidths=0.3 + 1.9 * shares, linestyles=styles))
        axes.collections[0].set_clip_on(False)
    across, down = zip(*places.values(), strict=True)
    size = (2 * _radius(layout, inches)) ** 2
    axes.scatter(across, down, size, "white", edgecolors=palette.INK, linewidths=0.8, zorder=3, clip_on=False)
    for column, side, gap in ((0, "right", -11), (last, "left", 11)):
        for neuron in layout.columns[column]:
            axes.annotate(
                layout.names[neuron],
                places[neuron],
                (gap, 0),
                textcoords="offset points",
                ha=side,
                va="center",
                fontsize=8,
                parse_math=False,
                annotation_clip=False,
            )
    axes.set(xlim=(0, last), ylim=(1, 0))
    axes.set_axis_off()


def _radius(layout: Layout, inches: float) -> float:
    """In points."""
    return min(7.0, 0.4 * 72 * inches / layout.rows)


def _path(start: tuple[float, float], end: tuple[float, float], loop: float) -> np.ndarray:
    """Straight to the next column. Any other link bends, so that it hides behind no neuron."""
    along = np.linspace(0, 1, 20)[:, None]
    first, last = np.array(start), np.array(end)
    if start == end:
        return first + np.hstack([0.06 * np.sin(2 * np.pi * along), loop * (np.cos(2 * np.pi * along) - 1) / 2])
    if end[0] - start[0] == 1:
        return np.array([first, last])
    if start[0] == end[0]:  # to the left, clear of the outputs' names, and wider on the way up
        bend = np.array([-abs(end[1] - start[1]) * (0.5 if end[1] > start[1] else 0.8), 0])
    else:
        bend = np.array([0, 0.12 * np.sign(start[0] - end[0])])
    return first + along * (last - first) + 2 * along * (1 - along) * bend


class Firing:
    """Shows a network's neurons, each column against its own strongest."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def _levels(self, neurons: np.ndarray | None) -> dict[int, float]:
        levels: dict[int, float] = {}
        for column in self.layout.columns:
            values = np.zeros(len(column)) if neurons is None else np.nan_to_num(neurons[column].astype(float))
            levels |= dict(zip(column, values / max(1.0, np.abs(values).max()), strict=True))
        return levels

    @cached_property
    def _background(self) -> tuple[Image.Image, dict[int, tuple[float, float]], float]:
        """With each neuron's pixel, and their radius."""
        figure, (axes,) = _figure([self.layout])
        canvas = FigureCanvasAgg(figure)
        canvas.draw()
        image, places = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB"), self.layout.places()
        pixels = [(x, image.height - y) for x, y in axes.transData.transform(list(places.values()))]
        radius = _radius(self.layout, axes.bbox.height / figure.dpi) * figure.dpi / 72
        return image, dict(zip(places, pixels, strict=True)), radius

    def image(self, neurons: np.ndarray | None) -> Image.Image:
        background, pixels, radius = self._background
        image = background.copy()
        pen = ImageDraw.Draw(image)
        for neuron, level in self._levels(neurons).items():
            full = np.array(to_rgb(POSITIVE if level >= 0 else NEGATIVE))
            fill = tuple(int(255 * part) for part in 1 + abs(level) * (full - 1))
            pen.circle(pixels[neuron], radius + 1, fill, palette.INK)
        return image

    def text(self, neurons: np.ndarray | None) -> Text:
        """A named bar for each input and output, where they are few; otherwise a block for each neuron."""
        levels, lines = self._levels(neurons), []
        for place, column in enumerate(self.layout.columns):
            styles = [POSITIVE if levels[each] >= 0 else NEGATIVE for each in column]
            if column[0] in self.layout.names and len(column) <= (18 if place else 12):
                for each, style in zip(column, styles, strict=True):
                    bar = SHADES[-1] * round(8 * abs(levels[each]))
                    lines.append(Text.assemble(f"{self.layout.names[each][:17]:>17} ", (f"{bar:8}", style)))
            else:
                blocks = [
                    (SHADES[round(4 * abs(levels[each]))], style) for each, style in zip(column, styles, strict=True)
                ]
                lines += [Text.assemble("|", *blocks[at : at + 24], "|") for at in range(0, len(blocks), 24)]
            lines.append(Text())
        return Text("\n", no_wrap=True).join(lines[:-1])
