"""Charts: runs over their generations, and players' results."""

import hashlib
import itertools
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from envs.drawing import palette
from envs.metrics import WIN_RATE, Metric
from evo.analysis.statistics import Measures
from evo.storage.checkpoint import load_run
from evo.storage.files import replacing, shown, writable
from evo.storage.run import Run
from evo.training.history import GROUPS
from genomes.errors import InputError, unknown

SUFFIXES = (".png", ".svg", ".pdf", ".jpg")
DASHES = {"mean": ":", "elite": "--", "best": "-.", "champion": "-", "own": "-"}
COLOURS = {
    "mean": palette.GREY,
    "elite": palette.ORANGE,
    "best": palette.SKY,
    "champion": palette.BLUE,
    "own": palette.GREEN,
}
SMOOTHED_POINTS = 50  # a noisy curve is drawn faintly, under a running mean with about this many bends

Source = str | os.PathLike[str]


class Panel(NamedTuple):
    label: str
    curves: dict[str, str]  # for each group, its name in the history


def plot(
    runs: Source | Sequence[Source], *others: Source, metric: str | None = None, out: Source | None = None
) -> Path:
    """Draws a panel for each metric, moves first, and one for each figure of the algorithm's own.

    Args:
        runs: One Run or checkpoint, or several.
        metric: Picks one panel, or one curve such as "mean_moves".
        out: A .png, .svg, .pdf or .jpg. By default RUN.png, or RUN-2.png if that is some other picture.

    Returns:
        The file written.

    Raises:
        InputError: If a run has no generations, or no such metric.
    """
    sources = [runs, *others] if isinstance(runs, str | os.PathLike) else [*runs, *others]
    loaded = [each if isinstance(each, Run) else load_run(each, whole=False) for each in sources]
    if not loaded:
        raise InputError("Name at least one run to plot.")
    for run in loaded:
        if not run.generation:
            raise InputError(f"{shown(run.path)} has no finished generation to plot.")
    out = _free_name(loaded[0].path) if out is None else Path(out).expanduser()
    writable(out, *SUFFIXES)
    return _save(_chart(loaded, _choose_panels(loaded, metric)), out)


def _chart(runs: Sequence[Run], panels: Sequence[Panel]) -> Figure:
    columns = 2 if len(panels) > 3 else 1
    rows = -(-len(panels) // columns)
    figure = Figure(figsize=(8 + columns - 1, 1.2 + (3.4 if rows == 1 else 2.3) * rows), layout="constrained")
    for place, panel in enumerate(panels, 1):
        _draw_panel(figure.add_subplot(rows, columns, place), runs, panel)
    alone, groups = len(runs) == 1, [group for group in panels[0].curves if group in GROUPS]
    keys = [Line2D([], [], color=COLOURS[g] if alone else palette.INK, ls=DASHES[g], label=GROUPS[g]) for g in groups]
    if alone:
        figure.suptitle(runs[0].path.stem, parse_math=False)
    else:
        same_names = len({run.path.stem for run in runs}) < len(runs)
        labels = [shown(run.path) if same_names else run.path.stem for run in runs]
        keys += [Line2D([], [], color=_colour(at), lw=5, label=label) for at, label in enumerate(labels)]
    if keys:
        _legend(figure, keys)
    return figure


def _panels_of(run: Run) -> dict[str, Panel]:
    panels = {
        metric.name: Panel(_axis_label(metric), {group: f"{group}_{metric.name}" for group in GROUPS})
        for metric in sorted(run.metrics, key=lambda metric: metric.name != "moves")
    }
    drawn = {name for panel in panels.values() for name in panel.curves.values()}
    return panels | {name: Panel(_words(name), {"own": name}) for name in run.history if name not in {*drawn, *panels}}


def _choose_panels(runs: Sequence[Run], wanted: str | None) -> list[Panel]:
    first, *others = map(_panels_of, runs)
    panels = {name: panel for name, panel in first.items() if all(panel == other.get(name) for other in others)}
    if not panels:
        raise InputError("These runs have no metric in common. Plot them apart.")
    if wanted is None:
        return list(panels.values())
    curves = {name: Panel(panel.label, {g: name}) for panel in panels.values() for g, name in panel.curves.items()}
    choices = curves | panels
    in_any_case = {name.lower(): panel for name, panel in choices.items()}
    if chosen := choices.get(wanted) or in_any_case.get(wanted.lower()):
        return [chosen]
    raise unknown("metric", wanted, choices)


def _draw_panel(axes: Axes, runs: Sequence[Run], panel: Panel) -> None:
    for place, run in enumerate(runs):
        for group, name in panel.curves.items():
            values, colour = run.history[name].copy(), COLOURS[group] if len(runs) == 1 else _colour(place)
            if group == "champion":  # a run that ends between two validations has one more, outside its history
                values[-1] = run.validation[name.removeprefix("champion_")]
            generations = np.flatnonzero(~np.isnan(values)) + 1
            values = values[generations - 1]
            window = 1 if group == "champion" else len(values) // SMOOTHED_POINTS
            if window > 1:
                if len(runs) == 1:
                    axes.plot(generations, values, color=colour, alpha=0.2, lw=0.6)
                values = _running_mean(values, window)
            axes.plot(generations, values, color=colour, ls=DASHES[group], lw=1.8, marker="o" * (len(values) == 1))
    axes.set_xlabel("generation")
    axes.set_ylabel(panel.label, parse_math=False)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.grid(color=palette.MIST)


def _running_mean(values: np.ndarray, window: int) -> np.ndarray:
    sums, ends = np.concatenate([[0], values.cumsum()]), np.arange(1, len(values) + 1)
    starts = np.maximum(ends - window, 0)
    return (sums[ends] - sums[starts]) / (ends - starts)


def plot_distributions(labels: Sequence[str], results: Sequence[Measures], out: Source) -> Path:
    """A histogram per measure, with the players overlaid."""
    metrics = list(results[0])
    figure = Figure(figsize=(8, 0.8 + 2.2 * len(metrics)), layout="constrained")
    for axes, metric in zip(figure.subplots(len(metrics), squeeze=False)[:, 0], metrics, strict=True):
        samples = [result[metric].ravel() for result in results]
        colours = [_colour(place) for place in range(len(samples))]
        if metric == WIN_RATE:
            bars = axes.barh(range(len(samples)), [100 * sample.mean() for sample in samples], color=colours)
            axes.bar_label(bars, fmt="%.1f%%", padding=3)
            axes.set(xlabel="games won (%)", xlim=(0, 110), ylim=(len(samples) - 0.5, -0.5))
            axes.set_yticks(range(len(samples)), [label[-24:] for label in labels], parse_math=False)
            continue
        everything = np.concatenate(samples)
        low, high = everything.min(), everything.max()
        width = np.ceil((high - low + 1) / 100)  # whole numbers need bins of whole width
        is_whole = np.array_equal(everything, everything.round())
        bins = np.arange(low - 0.5, high + width, width) if is_whole else np.histogram_bin_edges(everything, 60)
        for sample, colour in zip(samples, colours, strict=True):
            axes.hist(sample, bins.tolist(), color=colour, alpha=0.25, histtype="stepfilled")
            axes.hist(sample, bins.tolist(), color=colour, histtype="step", lw=1.5)
        axes.set_xlabel(_words(metric.name), parse_math=False)
        axes.set_ylabel("games")
    _legend(figure, [Line2D([], [], color=_colour(at), lw=5, label=label) for at, label in enumerate(labels)])
    return _save(figure, Path(out))


def _axis_label(metric: Metric) -> str:
    return _words(metric.name) if metric.kind == "rate" else f"mean {_words(metric.name)}"


def _words(name: str) -> str:
    return re.sub(r"(.+)_win_rate", r"win rate v \1", name).replace("_", " ")


def _colour(place: int) -> str:
    return palette.SERIES[place % len(palette.SERIES)]


def _legend(figure: Figure, keys: list[Line2D]) -> None:
    labels = [str(key.get_label()) for key in keys]
    columns = max(1, min(4, 90 // max(map(len, labels))))
    for text in figure.legend(keys, labels, loc="outside lower center", ncols=columns, frameon=False).get_texts():
        text.set_parse_math(False)  # a "$" in a file's name is text


def _save(figure: Figure, out: Path) -> Path:
    with replacing(out) as draft:
        figure.savefig(draft, format=out.suffix[1:].lower(), dpi=110)
        if out.suffix.lower() == ".png":
            _sign(draft)
    return out


def _signature(image: Image.Image) -> str:
    return hashlib.sha256(image.tobytes()).hexdigest()[:16]


def _sign(path: Path) -> None:
    """Marks a picture as a chart of ours, in a way that an edit breaks."""
    with Image.open(path) as saved:
        image, notes = saved.copy(), PngInfo()
    notes.add_text("evoplay", _signature(image))
    image.save(path, "PNG", pnginfo=notes)


def _is_our_chart(path: Path) -> bool:
    with suppress(OSError, ValueError, Image.DecompressionBombError), Image.open(path) as image:
        return "evoplay" in image.info and image.info["evoplay"] == _signature(image)
    return False


def _free_name(run: Path) -> Path:
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (run.with_name(f"{run.stem}{ending}.png") for ending in endings)
    return Path(shown(next(name for name in names if not name.exists() or _is_our_chart(name))))
