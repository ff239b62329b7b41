"""Looks for the opponents against which a player does worst."""

from typing import Any

import numpy as np

from envs.fixtures import Against
from envs.metrics import WIN_RATE
from envs.players import Bot
from envs.registry import play_of
from evo.analysis.evaluation import check_games, details
from evo.analysis.statistics import mean_interval, summarise
from evo.executors import open_executor
from evo.players import PlayerName, find_player, play_for
from evo.progress import progress_bar
from evo.seeds import FRESH, game_seeds
from genomes import InputError

MOST_BOTS = 4000
WORST = 5  # bots that are measured again


def weaknesses(
    player: PlayerName,
    *,
    bots: int = 120,
    games: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Measures a player against bots with random settings, and then on new games against those that did best.

    Args:
        player: A Run, a checkpoint, a name from `evo list`, or an agent file.
        bots: How many to draw.
        games: Against each of the five worst: by default 1,000, or 100 for an agent file. The search gives each bot
            a tenth of that.
        seed: Chooses the bots and the games.

    Returns:
        `"win_rate"` over all the bots, with its interval across them; the tables of `evaluate`; and `"worst"`, each
        with its `"opponent"` and its `"win_rate"` on the new games, lowest first.

    Raises:
        InputError: If the player cannot be found, or its game's bots have no settings.
    """
    check_games(games)
    if not 1 <= bots <= MOST_BOTS:
        raise InputError(f"--range must be from 1 to {MOST_BOTS:,} bots; got {bots}.")
    found = find_player(player)
    drawn = play_of(found.game).bots_from_range(bots, np.random.default_rng(game_seeds(seed, FRESH, 1)))
    play = play_for([found], None, options)
    again = -(-(games or play.usual_games) // 2)  # seeds, each played from both seats
    each = -(-again // 10)
    new_seeds, search_seeds = np.split(game_seeds(seed, FRESH, again + bots * each), [again])
    with open_executor(play.is_compiled(found), workers) as executor, progress_bar(found.label, shown=progress) as show:

        def against(bot: Bot, seeds: np.ndarray) -> np.ndarray:
            return executor.play(play, found, Against(bot).deal(seeds))[0]

        parts = []
        for bot, seeds in zip(drawn, np.split(search_seeds, bots), strict=True):
            parts.append(against(bot, seeds))
            show(len(parts) / bots, lambda: found.label)
        measures = dict(zip(play.metrics, np.moveaxis(np.array(parts), -1, 0), strict=True))
        rates, column = measures[WIN_RATE].reshape(bots, -1), play.metrics.index(WIN_RATE)
        suspects = list(dict.fromkeys(drawn[place] for place in rates.mean(axis=1).argsort(kind="stable")))[:WORST]
        worst = [
            {"opponent": bot.label, **summarise({WIN_RATE: against(bot, new_seeds)[..., column]})} for bot in suspects
        ]
    interval = mean_interval(rates)
    return {
        **{"player": found.label, "seed": seed, "bots": bots, "games": rates.size, "win_rate": float(rates.mean())},
        "win_rate_ci95": interval and np.clip(interval, 0, 1).tolist(),
        **details(measures),
        "worst": sorted(worst, key=lambda report: report["win_rate"]),
    }
