"""Players' results, game by game."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.lines import Line2D

from envs.metrics import WIN_RATE
from evo.analysis.statistics import Measures
from evo.pictures.files import save
from evo.pictures.style import Chart, add_legend, colour, words


def plot_distributions(labels: Sequence[str], results: Sequence[Measures], out: Path) -> Path:
    """A histogram per measure, with the players overlaid."""
    metrics = list(results[0])
    figure = Chart(figsize=(8, 0.8 + 2.2 * len(metrics)), layout="constrained")
    for axes, metric in zip(figure.subplots(len(metrics), squeeze=False)[:, 0], metrics, strict=True):
        samples = [result[metric].ravel() for result in results]
        colours = [colour(place) for place in range(len(samples))]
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
        for sample, shade in zip(samples, colours, strict=True):
            axes.hist(sample, bins.tolist(), color=shade, alpha=0.25, histtype="stepfilled")
            axes.hist(sample, bins.tolist(), color=shade, histtype="step", lw=1.5)
        axes.set_xlabel(words(metric.name), parse_math=False)
        axes.set_ylabel("games")
    add_legend(figure, [Line2D([], [], color=colour(at), lw=5, label=label) for at, label in enumerate(labels)])
    return save(figure, out)
