"""Measures players on fresh seeds."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from envs.plugin import Arena, Player
from envs.registry import plugin
from evo.analysis.statistics import Measures, paired_differences, summarise
from evo.config import MAX_GAMES
from evo.executors import open_executor
from evo.players import PlayerName, conditions_for, find_player
from evo.progress import progress_bar
from evo.seeds import FRESH, game_seeds
from evo.storage.files import writable
from genomes import InputError


def evaluate(player: PlayerName, **options: Any) -> dict[str, Any]:
    """One player's means and 95% intervals. The options are those of `compare`."""
    return compare([player], **options)["players"][0]


def compare(
    players: Sequence[PlayerName],
    *,
    games: int | None = None,
    seed: int = 0,
    mode: str | None = None,
    size: int | str | None = None,
    opponent: PlayerName | None = None,
    workers: int | None = None,
    plot: str | os.PathLike[str] | None = None,
    progress: bool = False,
) -> dict[str, Any]:
    """Plays every player on the same seeds, and pairs each one's results with the first player's."""
    found = [find_player(player) for player in players]
    if len({player.game for player in found}) != 1:
        raise InputError(f"Players must play one game; got {', '.join(f'{p.label} ({p.game})' for p in found)}.")
    arena = plugin(found[0].game).arena(found, conditions_for(mode, size, opponent))
    games = arena.usual_games if games is None else games
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"--games must be from 1 to {MAX_GAMES:,}; got {games}.")
    if plot is not None:
        from evo.pictures.charts import SUFFIXES

        writable(plot, *SUFFIXES)
    seeds = game_seeds(seed, FRESH, -(-games // arena.seats))
    results = [_play(arena, player, seeds, workers, progress) for player in found]
    headlines = [{name: values for name, values in result.items() if "." not in name} for result in results]
    if plot is not None:
        from evo.pictures.charts import plot_distributions

        plot_distributions([player.label for player in found], headlines, plot)
    return {
        "players": [
            {"player": player.label, **arena.conditions, "seed": seed, **summarise(headline), **_details(result)}
            for player, headline, result in zip(found, headlines, results, strict=True)
        ],
        "differences": [
            {"player": player.label, "minus": found[0].label, **paired_differences(headline, headlines[0])}
            for player, headline in zip(found[1:], headlines[1:], strict=True)
        ],
    }


def _play(arena: Arena, player: Player, seeds: np.ndarray, workers: int | None, progress: bool) -> Measures:
    """Plays in growing batches: the first ones show how long a game takes."""
    parts: list[Measures] = []
    with (
        open_executor(arena.is_compiled(player), workers) as executor,
        progress_bar(f"{player.label} (the first run ever also compiles)", shown=progress) as show,
    ):
        done = 0
        while done < len(seeds):
            batch = seeds[done : done + max(4 * executor.pool.workers, min(3 * done, len(seeds) // 4))]
            jobs = [(part,) for part in np.array_split(batch, executor.slices(len(batch)))]
            parts += executor.map(partial(arena.play, player), jobs, len(batch))
            done += len(batch)
            show(done / len(seeds), lambda: player.label)
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _details(measures: Measures) -> dict[str, dict[str, float | None]]:
    """A measure named `table.name` is averaged over the games to which it applies; a boolean one is counted."""
    tables: dict[str, dict[str, float | None]] = {}
    for key, values in measures.items():
        table, _, name = key.partition(".")
        if name:
            known = values[~np.isnan(values)]
            figure = int(values.sum()) if values.dtype == bool else float(known.mean()) if known.size else None
            tables.setdefault(table, {})[name] = figure
    return tables
