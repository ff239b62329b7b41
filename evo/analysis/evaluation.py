"""Measures players on fresh seeds."""

import os
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any

import numpy as np

from envs.fixtures import Fixtures
from envs.play import Play
from envs.players import Player
from evo.analysis.statistics import Measures, paired_differences, summarise
from evo.config import MAX_GAMES
from evo.executors import open_executor
from evo.players import PlayerName, find_players, play_for
from evo.progress import progress_bar
from evo.seeds import FRESH, game_seeds
from evo.storage.files import writable
from genomes import InputError


def evaluate(player: PlayerName, **options: Any) -> dict[str, Any]:
    """One player's means and 95% intervals: its entry in what `compare` returns, whose options it takes."""
    return compare([player], **options)["players"][0]


def compare(
    players: Sequence[PlayerName],
    *,
    games: int | None = None,
    seed: int = 0,
    opponent: PlayerName | None = None,
    workers: int | None = None,
    plot: str | os.PathLike[str] | None = None,
    progress: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Plays every player on the same fresh seeds, and pairs each one's results with the first player's.

    Args:
        players: Runs, checkpoints, names from `evo list`, or agent files, all of one game.
        games: For each player. By default 1,000, or fewer where games are slow.
        seed: Chooses the games, always among those that no training can use.
        opponent: For a game with two seats. Each seed is then played from both.
        workers: How many threads or processes. By default one for each core.
        plot: A picture file for the distributions.
        progress: Shows progress on stderr.
        options: The game's own conditions, such as Snake's `mode` and `size`.

    Returns:
        `"players"`: for each, keys such as `mean_score` and `win_rate`, each with its `_ci95`, which is None where
        there is too little variation to give one. `"differences"`: the same for each later player minus the first.

    Raises:
        InputError: If a player cannot be found, or cannot play under these conditions.
    """
    check_games(games)
    if plot is not None:
        from evo.pictures.distributions import plot_distributions
        from evo.pictures.files import SUFFIXES

        plot = writable(plot, *SUFFIXES)
    found = find_players(players)
    with chdir(Path.cwd()):  # comes back here, wherever the user's code goes
        play = play_for(found, opponent, options)
        schedule = play.opponents
        fixtures = schedule.deal(game_seeds(seed, FRESH, -(-(games or play.usual_games) // schedule.games_per_seed)))
        results = [_play(play, player, fixtures, workers, progress) for player in found]
    headlines = [{metric: values for metric, values in result.items() if not metric.table} for result in results]
    if plot is not None:
        plot_distributions([player.label for player in found], headlines, plot)
    setting = {**play.conditions, "seed": seed, "metrics": [[metric.name, metric.kind] for metric in headlines[0]]}
    return {
        "players": [
            {"player": player.label, **setting, **summarise(headline), **details(result)}
            for player, headline, result in zip(found, headlines, results, strict=True)
        ],
        "differences": [
            {"player": player.label, "minus": found[0].label, **paired_differences(headline, headlines[0])}
            for player, headline in zip(found[1:], headlines[1:], strict=True)
        ],
    }


def check_games(games: int | None) -> None:
    if games is not None and not 1 <= games <= MAX_GAMES:
        raise InputError(f"--games must be from 1 to {MAX_GAMES:,}; got {games}.")


def _play(play: Play, player: Player, fixtures: Fixtures, workers: int | None, progress: bool) -> Measures:
    """Plays in growing batches: the first ones show how long a game takes."""
    parts = []
    with (
        open_executor(play.is_compiled(player), workers) as executor,
        progress_bar(f"{player.label} (the first run ever also compiles)", shown=progress) as show,
    ):
        done = 0
        while done < len(fixtures):
            batch = fixtures[done : done + max(4 * executor.pool.workers, min(3 * done, len(fixtures) // 4))]
            parts.append(executor.play(play, player, batch)[0])
            done += len(batch)
            show(done / len(fixtures), lambda: player.label)
    return dict(zip(play.metrics, np.moveaxis(np.concatenate(parts), -1, 0), strict=True))


def details(measures: Measures) -> dict[str, dict[str, float | None]]:
    """Each table's metrics, over the games to which they apply."""
    tables: dict[str, dict[str, float | None]] = {}
    for metric, values in measures.items():
        if metric.table:
            known = values[~np.isnan(values)]
            mean = float(known.mean()) if known.size else None
            tables.setdefault(metric.table, {})[metric.name] = int(known.sum()) if metric.kind == "count" else mean
    return tables
