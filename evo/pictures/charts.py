"""Charts: runs over their generations, and players' results."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from envs import palette
from evo.analysis.statistics import Measures
from evo.storage.checkpoint import load_run
from evo.storage.files import replacing, writable
from evo.storage.run import Run
from evo.training.history import GROUPS
from genomes.errors import InputError, unknown

SUFFIXES = (".png", ".svg", ".pdf", ".jpg")
DASHES = {"mean": ":", "elite": "--", "best": "-.", "champion": "-"}
COLOURS = {"mean": palette.GREY, "elite": palette.ORANGE, "best": palette.SKY, "champion": palette.BLUE}
SMOOTHED_POINTS = 50  # a noisy curve is drawn faintly, under a running mean with about this many bends

Source = str | os.PathLike[str]


def plot(
    runs: Source | Sequence[Source], *others: Source, metric: str | None = None, out: Source | None = None
) -> Path:
    """Draws a panel per metric, moves first. `metric` picks one panel, or one curve such as "mean_moves"."""
    paths = [runs, *others] if isinstance(runs, str | os.PathLike) else [*runs, *others]
    loaded = [load_run(path, whole=False) for path in paths]
    for run in loaded:
        if not run.generation:
            raise InputError(f"{run.path} has no finished generation to plot.")
    out = writable(loaded[0].path.with_suffix(".png") if out is None else out, *SUFFIXES)
    panels, groups = _choose_panels(loaded, metric)
    columns = 2 if len(panels) > 3 else 1
    rows = -(-len(panels) // columns)
    figure = Figure(figsize=(8 + columns - 1, 1.2 + (3.4 if rows == 1 else 2.3) * rows), layout="constrained")
    for place, name in enumerate(panels, 1):
        _draw_panel(figure.add_subplot(rows, columns, place), loaded, name, groups)
    alone = len(loaded) == 1
    keys = [Line2D([], [], color=COLOURS[g] if alone else palette.INK, ls=DASHES[g], label=GROUPS[g]) for g in groups]
    if alone:
        figure.suptitle(loaded[0].path.stem, parse_math=False)
    else:
        same_names = len({run.path.stem for run in loaded}) < len(loaded)
        labels = [str(run.path) if same_names else run.path.stem for run in loaded]
        keys += [Line2D([], [], color=_colour(at), lw=5, label=label) for at, label in enumerate(labels)]
    _legend(figure, keys)
    return _save(figure, out)


def _choose_panels(runs: Sequence[Run], metric: str | None) -> tuple[list[str], list[str]]:
    shared = [name for name in runs[0].history if all(name in run.history for run in runs)]
    metrics = [name.removeprefix("mean_") for name in shared if name.startswith("mean_")]
    if not metrics:
        raise InputError("These runs have no metric in common. Plot them apart.")
    if metric is None:
        return sorted(metrics, key=lambda name: name != "moves"), list(GROUPS)
    if metric.lower() in metrics:
        return [metric.lower()], list(GROUPS)
    if metric.lower() not in shared:
        raise unknown("metric", metric, [*metrics, *shared])
    group, _, name = metric.lower().partition("_")
    return [name], [group]


def _draw_panel(axes: Axes, runs: Sequence[Run], name: str, groups: Sequence[str]) -> None:
    for place, run in enumerate(runs):
        for group in groups:
            values, colour = run.history[f"{group}_{name}"], COLOURS[group] if len(runs) == 1 else _colour(place)
            generations = np.arange(1, len(values) + 1)
            window = 1 if group == "champion" else len(values) // SMOOTHED_POINTS
            if window > 1:
                if len(runs) == 1:
                    axes.plot(generations, values, color=colour, alpha=0.2, lw=0.6)
                sums, starts = np.concatenate([[0], values.cumsum()]), np.maximum(generations - window, 0)
                values = (sums[generations] - sums[starts]) / (generations - starts)
            axes.plot(generations, values, color=colour, ls=DASHES[group], lw=1.8, marker="o" * (len(values) == 1))
    axes.set(xlabel="generation", ylabel=_words(name) if name.endswith("_rate") else f"mean {_words(name)}")
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.grid(color=palette.MIST)


def plot_distributions(labels: Sequence[str], results: Sequence[Measures], out: Source) -> Path:
    """A histogram per measure, with the players overlaid."""
    names = list(results[0])
    figure = Figure(figsize=(8, 0.8 + 2.2 * len(names)), layout="constrained")
    for axes, name in zip(figure.subplots(len(names), squeeze=False)[:, 0], names, strict=True):
        samples = [result[name].ravel() for result in results]
        colours = [_colour(place) for place in range(len(samples))]
        if name == "win_rate":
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
        axes.set(xlabel=_words(name), ylabel="games")
    _legend(figure, [Line2D([], [], color=_colour(at), lw=5, label=label) for at, label in enumerate(labels)])
    return _save(figure, Path(out))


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
    with replacing(out) as partial:
        figure.savefig(partial, format=out.suffix[1:].lower(), dpi=110)
    return out
