"""Fixtures say which games are played. A schedule deals them from seeds."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from envs.metrics import Metric
from envs.players import Evolved, Player

FIXTURE = np.dtype([("seed", np.int64), ("seat", np.int64), ("handicap", np.int64), ("opponent", object)])

Fixture = Any
"""One game: its `seed`, the player's `seat`, and the `opponent` if it has one.

A `handicap` above 0 makes a training game harder for the player, in a way that the game defines.
"""

Fixtures = Any
"""A record array of them: `fixtures.seed` is a column, and `fixtures[0]` a fixture."""


def blank_fixtures(seeds: np.ndarray, games_per_seed: int) -> Fixtures:
    fixtures = np.zeros((len(seeds), games_per_seed), FIXTURE).view(np.recarray)
    fixtures.seed = seeds[:, None]
    fixtures.opponent.fill(None)
    return fixtures


def by_opponent(fixtures: Fixtures) -> dict[Player | None, list[int]]:
    """The places of each opponent's fixtures."""
    places: dict[Player | None, list[int]] = {}
    for place, opponent in enumerate(fixtures.opponent):
        places.setdefault(opponent, []).append(place)
    return places


class Schedule:
    """Deals the games of each seed. As it stands, that is one game with no opponent."""

    has_champions = False
    """Whether past champions are among the opponents."""

    @property
    def games_per_seed(self) -> int:
        return self.deal(np.arange(1)).size

    def deal(self, seeds: np.ndarray) -> Fixtures:
        """Fixtures of shape (seeds, games per seed)."""
        return blank_fixtures(seeds, 1)

    def metrics(self, of_games: tuple[Metric, ...]) -> tuple[Metric, ...]:
        """What `per_seed` gives."""
        return of_games

    def per_seed(self, results: np.ndarray, of_games: tuple[Metric, ...]) -> np.ndarray:
        """Results of shape (players, seeds, games per seed, metrics), with each seed's games taken together."""
        return results[:, :, 0] if results.shape[2] == 1 else results.mean(axis=2)

    def enrol(self, champion: Evolved, capacity: int) -> "Schedule":
        """The schedule once there is a new champion."""
        return self

    def for_testing(self) -> "Schedule":
        """The schedule without training's handicaps."""
        return self

    def for_reporting(self) -> "Schedule":
        """The schedule on which a run's champion is measured at last."""
        return self.for_testing()


SOLO = Schedule()


@dataclass(frozen=True)
class Against(Schedule):
    """Each seed against one opponent, from each seat in turn."""

    opponent: Player
    seats: int = 2

    def deal(self, seeds: np.ndarray) -> Fixtures:
        fixtures = blank_fixtures(seeds, self.seats)
        fixtures.seat = np.arange(self.seats)
        fixtures.opponent.fill(self.opponent)
        return fixtures
