"""Charts of runs and of studies."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator

from envs.drawing import palette
from envs.metrics import Metric
from evo.analysis.groups import label_of, runs_in
from evo.analysis.statistics import student
from evo.pictures.files import SUFFIXES, Picture, free_name, save
from evo.pictures.style import Chart, add_legend, colour, words
from evo.storage.checkpoint import load_run
from evo.storage.files import shown, writable
from evo.storage.run import Run
from evo.training.history import EFFORTS, GROUPS
from genomes.errors import InputError, unknown

DASHES = {"mean": ":", "elite": "--", "best": "-.", "champion": "-", "own": "-"}
COLOURS = {
    "mean": palette.GREY,
    "elite": palette.ORANGE,
    "best": palette.SKY,
    "champion": palette.BLUE,
    "own": palette.GREEN,
}
AXES = {"generations": "generation", "games": "training games", "seconds": "seconds"}
SMOOTHED_POINTS = 50  # a noisy curve is drawn faintly, under a running mean with about this many bends
MOST_RUNS_IN_FULL = 3  # beyond this, each run has one curve
BAND_POINTS = 500

Source = str | os.PathLike[str]


class Panel(NamedTuple):
    label: str
    curves: dict[str, str]  # for each group of genomes, its name in the history


class Series(NamedTuple):
    """What has one colour: a run, or the runs of a study that differ only in their seed."""

    label: str
    runs: list[Run]


def plot(
    runs: Source | Sequence[Source],
    *others: Source,
    metric: str | None = None,
    x: str = "generations",
    out: Source | None = None,
) -> Picture:
    """Writes `chart(runs, ...)` to a file, and returns its path, which a notebook shows as the picture.

    Args:
        out: A .png, .svg, .pdf or .jpg. By default RUN.png or FOLDER.png; or RUN-2.png if that is some other picture.
    """
    sources = _listed(runs, others)
    figure, first = chart(sources, metric=metric, x=x), Path(sources[0]).expanduser().resolve()
    out = free_name(first.parent, first.name if first.is_dir() else first.stem) if out is None else out
    writable(out, *SUFFIXES)
    return save(figure, Path(out).expanduser())


def chart(runs: Source | Sequence[Source], *others: Source, metric: str | None = None, x: str = "generations") -> Chart:
    """A matplotlib figure, with a panel for each metric and for each figure of the algorithm's own.

    Args:
        runs: Runs, checkpoints, or folders of them such as `study` writes. A folder gives a band for each group
            of runs that differ only in their seed, and by default one panel.
        metric: Picks one panel, or one curve such as "mean_moves".
        x: "generations", "games" or "seconds".

    Raises:
        InputError: If a run has no generations, or no such metric.
    """
    if x.lower() not in AXES:
        raise unknown("axis", x, AXES)
    x, sources = x.lower(), _listed(runs, others)
    is_study = any(map(_is_folder, sources))
    series = _series_of(sources)
    everyone = [run for each in series for run in each.runs]
    for run in everyone:
        _check_has_history(run, x)
    panels = _choose_panels(everyone, metric, is_study)
    if is_study or len(series) > MOST_RUNS_IN_FULL:
        panels = [panel._replace(curves=dict([*panel.curves.items()][-1:])) for panel in panels]
    columns = 2 if len(panels) > 3 else 1
    rows = -(-len(panels) // columns)
    figure = Chart(figsize=(8 + columns - 1, 1.2 + (3.4 if rows == 1 else 2.3) * rows), layout="constrained")
    for place, panel in enumerate(panels, 1):
        _draw_panel(figure.add_subplot(rows, columns, place), series, panel, x, names_changes=place == 1)
    _explain(figure, series, panels[0])
    return figure


def _listed(runs: Source | Sequence[Source], others: Sequence[Source]) -> list[Source]:
    sources = [runs, *others] if isinstance(runs, str | os.PathLike) else [*runs, *others]
    if not sources:
        raise InputError("Name at least one run to plot.")
    return sources


def _is_folder(source: Source) -> bool:
    return os.path.isdir(Path(source).expanduser())  # noqa: PTH112 (Path.is_dir raises for a name that is too long)


def _series_of(sources: Sequence[Source]) -> list[Series]:
    stems = [Path(source).stem for source in sources]
    series = []
    for source, stem in zip(sources, stems, strict=True):
        path = Path(source).expanduser().absolute()
        name = shown(path) if stems.count(stem) > 1 else stem
        if not _is_folder(source):
            series.append(Series(name, [source if isinstance(source, Run) else load_run(source, whole=False)]))
            continue
        for settings, runs in runs_in(path):
            folder = [path.resolve().name] if len(sources) > 1 or not settings else []
            series.append(Series(": ".join([*folder, *filter(None, [label_of(settings)])]), runs))
    return series


def _check_has_history(run: Run, x: str) -> None:
    if not run.generation:
        raise InputError(f"{shown(run.path)} has no finished generation to plot.")
    if x in EFFORTS and np.isnan(run.history.get(x, np.nan)).all():
        raise InputError(f"{shown(run.path)} is from an evoplay that did not record {x}. Plot it by generations.")


def _panels_of(run: Run) -> dict[str, Panel]:
    panels = {
        metric.name: Panel(_axis_label(metric), {group: f"{group}_{metric.name}" for group in GROUPS})
        for metric in sorted(run.metrics, key=lambda metric: metric.name != "moves")
    }
    others = run.history.keys() - {name for panel in panels.values() for name in panel.curves.values()}
    return panels | {
        name: Panel(words(name), {"own": name}) for name in run.history if name in others - {*panels, *EFFORTS}
    }


def _choose_panels(runs: Sequence[Run], wanted: str | None, is_study: bool) -> list[Panel]:
    first, *others = map(_panels_of, runs)
    panels = {name: panel for name, panel in first.items() if all(panel == other.get(name) for other in others)}
    if not panels:
        raise InputError("These runs have no metric in common. Plot them apart.")
    if wanted is None and not is_study:
        return list(panels.values())
    wanted = wanted or next(name for name in [*(metric.name for metric in runs[0].metrics), *panels] if name in panels)
    curves = {name: Panel(panel.label, {g: name}) for panel in panels.values() for g, name in panel.curves.items()}
    choices = curves | panels
    in_any_case = {name.lower(): panel for name, panel in choices.items()}
    if chosen := choices.get(wanted) or in_any_case.get(wanted.lower()):
        return [chosen]
    raise unknown("metric", wanted, choices)


def _axis_label(metric: Metric) -> str:
    return words(metric.name) if metric.kind == "rate" else f"mean {words(metric.name)}"


def _line_style(series: Sequence[Series], place: int, group: str, has_one_curve: bool) -> dict[str, Any]:
    """Widths differ too, so that a curve that lies on another leaves it in sight."""
    if len(series) == 1:
        width = 1.8 if has_one_curve or group == "champion" else 3.0 - 0.4 * list(DASHES).index(group)
        return {"color": COLOURS[group], "ls": DASHES[group], "lw": width}
    dashes = ("-", "--", ":", "-.")[place // len(palette.SERIES) % 4] if has_one_curve else DASHES[group]
    width = 1.2 + 2.4 * (1 - place / (len(series) - 1)) if len(series) <= 5 else 1.5
    return {"color": colour(place), "ls": dashes, "lw": width}


def _draw_panel(axes: Axes, series: Sequence[Series], panel: Panel, x: str, names_changes: bool) -> None:
    for place, (_, runs) in enumerate(series):
        for group, name in panel.curves.items():
            style = _line_style(series, place, group, len(panel.curves) == 1)
            curves = [_curve(run, name, group, x) for run in runs]
            if len(runs) > 1:
                _draw_band(axes, [(along, _smoothed(values, group)) for along, values in curves], style)
                continue
            along, values = curves[0]
            if len(series) == 1 and _smoothed(values, group) is not values:
                axes.plot(along, values, color=style["color"], alpha=0.2, lw=0.6)
            axes.plot(along, _smoothed(values, group), marker="o" * (len(values) == 1), **style)
        for run in runs:
            _mark_changes(axes, run, x, palette.INK if len(series) == 1 else colour(place), names_changes)
    low, high = axes.dataLim.intervaly
    if np.isclose(low, high, rtol=1e-9, atol=0):  # or the axis would magnify rounding errors
        axes.set_ylim(low - max(1.0, abs(low)) / 10, low + max(1.0, abs(low)) / 10)
        axes.text(0.5, 0.6, f"{low:,.6g} throughout", transform=axes.transAxes, ha="center", color=palette.INK)
    axes.ticklabel_format(axis="y", useOffset=False)
    axes.set_xlabel(AXES[x])
    axes.set_ylabel(panel.label, parse_math=False)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=x != "seconds", steps=[1, 2, 5, 10]))
    if x == "games":
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid(color=palette.MIST)


def _along(run: Run, x: str) -> np.ndarray:
    return run.history[x] if x in EFFORTS else np.arange(1.0, run.generation + 1)


def _curve(run: Run, name: str, group: str, x: str) -> tuple[np.ndarray, np.ndarray]:
    along, values = _along(run, x), run.history[name].copy()
    if group == "champion":  # a run that ends between two validations has one more, outside its history
        values[-1] = run.validation[name.removeprefix("champion_")]
    is_known = ~np.isnan(along + values)
    return along[is_known], values[is_known]


def _smoothed(values: np.ndarray, group: str) -> np.ndarray:
    window = len(values) // SMOOTHED_POINTS
    if window < 2 or group == "champion":
        return values
    sums, ends = np.concatenate([[0], values.cumsum()]), np.arange(1, len(values) + 1)
    starts = np.maximum(ends - window, 0)
    return (sums[ends] - sums[starts]) / (ends - starts)


def _draw_band(axes: Axes, curves: Sequence[tuple[np.ndarray, np.ndarray]], style: dict[str, Any]) -> None:
    """The mean, and its 95% interval within the runs' range. A run that has ended keeps its last value."""
    start, end = max(along[0] for along, _ in curves), max(along[-1] for along, _ in curves)
    grid = np.unique(np.concatenate([along[along >= start] for along, _ in curves]))
    grid = grid if len(grid) <= BAND_POINTS else np.linspace(start, end, BAND_POINTS)
    table = np.array([values[np.searchsorted(along, grid, "right") - 1] for along, values in curves])
    mean, reach = table.mean(axis=0), student(len(table) - 1) * table.std(axis=0, ddof=1) / np.sqrt(len(table))
    low, high = np.maximum(mean - reach, table.min(axis=0)), np.minimum(mean + reach, table.max(axis=0))
    axes.fill_between(grid, low, high, color=style["color"], alpha=0.15, lw=0)
    axes.plot(grid, mean, marker="o" * (len(grid) == 1), **style)


def _mark_changes(axes: Axes, run: Run, x: str, shade: str, is_named: bool) -> None:
    for change in run.changes:
        place = _along(run, x)[min(change["generation"], run.generation - 1)]
        axes.axvline(place, color=shade, lw=1, ls=(0, (6, 3)))
        if is_named:
            label = label_of({key: after for key, (_, after) in change["settings"].items()})
            label = label if len(label) <= 36 else f"{label[:33]}..."
            axes.annotate(
                label,
                (place, 0.02),
                (3, 0),
                xycoords=("data", "axes fraction"),
                textcoords="offset points",
                rotation=90,
                fontsize=7.5,
                color=shade,
                parse_math=False,
                bbox={"color": "white", "alpha": 0.7, "pad": 0},
            )


def _explain(figure: Chart, series: Sequence[Series], panel: Panel) -> None:
    groups, counts = [group for group in panel.curves if group in GROUPS], {len(each.runs) for each in series}
    keys, title = [], [series[0].label] if len(series) == 1 else []
    if len(groups) > 1:
        shades = COLOURS if len(series) == 1 else dict.fromkeys(groups, palette.INK)
        keys += [Line2D([], [], color=shades[group], ls=DASHES[group], label=GROUPS[group]) for group in groups]
    else:
        title += [GROUPS[group] for group in groups]
    if max(counts) > 1:
        seeds = " to ".join(map(str, sorted({min(counts), max(counts)})))
        title.append(f"mean of {seeds} seeds, with its 95% interval")
    for place, each in enumerate(series if len(series) > 1 else ()):
        style: dict[str, Any] = _line_style(series, place, "champion", len(groups) < 2) | {"lw": 2.5}
        keys.append(Line2D([], [], label=each.label, **style))
    if title:
        figure.suptitle(": ".join(title), parse_math=False)
    if keys:
        add_legend(figure, keys)
