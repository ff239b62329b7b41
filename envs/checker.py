"""Tells a game's author when the game breaks the Play contract."""

import numpy as np

from envs.fixtures import Fixtures
from envs.metrics import names_of
from envs.play import Play
from envs.players import Evolved, Player
from genomes import InputError


def checked_results(play: Play, players: Player, fixtures: Fixtures) -> np.ndarray:
    """`play.play`, refused unless every figure is finite."""
    results = play.play(players, fixtures)
    if not np.isfinite(results).all():
        may_be_missing = [bool(metric.table) for metric in play.metrics]
        for _, game, column in np.argwhere(~(np.isfinite(results) | may_be_missing)):
            name, seed = play.metrics[column].name, fixtures.seed[game]
            raise InputError(f"The task returned a NaN or an infinity for {name!r} on seed {seed}.")
    return results


def check_objectives(play: Play) -> None:
    names = names_of(play.metrics)
    if not all(isinstance(name, str) and name for name in names) or len(set(names)) < len(names):
        raise InputError(f"The task's metrics must have names that are text, and no two alike; got {names}.")
    if not play.objectives or not set(play.objectives) <= set(names):
        raise InputError(f"The task's objectives {list(play.objectives)} must be among its metrics {names}.")


def check_play(play: Play, players: Evolved) -> None:
    """Plays these few genomes, and raises `InputError` unless each result depends on its genome and seed alone."""
    check_objectives(play)
    league = play.opponents.enrol(players.with_genomes(players.genomes[:1].copy()), capacity=1)
    fixtures = league.deal(np.array([1, 2]))[:, -1]

    def results_of(rows: np.ndarray, games: np.ndarray) -> np.ndarray:
        return checked_results(play, players.with_genomes(players.genomes[rows]), fixtures[games])

    rows, games = np.arange(len(players)), np.arange(len(fixtures))
    together = results_of(rows, games)
    reordered = [(np.roll(rows, 1), np.roll(games, 1))]
    alone = [(np.array([row]), np.array([game])) for row in rows for game in games]
    if all(np.array_equal(results_of(*part), together[np.ix_(*part)]) for part in reordered + alone):
        return
    if not np.array_equal(together, results_of(rows, games)):
        raise InputError(
            "The task is not reproducible: the same genomes and seeds gave different results. "
            "Draw all randomness from the seed: numpy.random.default_rng(seed), or self.random() in an evo.Game."
        )
    raise InputError(
        "The task is not reproducible: a game's result changed with the other games or genomes in the same call. "
        "Start every game afresh from its own seed. For an opponent, give the task `against(rivals)`."
    )
