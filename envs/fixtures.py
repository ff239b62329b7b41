"""Fixtures say which games are played. A schedule deals them from seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from envs.metrics import WIN_RATE, Metric
from envs.players import Evolved, Player

FIXTURE = np.dtype([("seed", np.int64), ("seat", np.int64), ("handicap", np.int64), ("opponent", object)])
FURTHER_GAMES = 24  # the bit from which their seeds differ: low enough to keep each in its set of seeds

Fixture = Any
"""One game: its `seed`, the player's `seat`, and the `opponent` if it has one.

A `handicap` above 0 makes a training game harder for the player, in a way that the game defines.
"""

Fixtures = Any
"""A record array of them: `fixtures.seed` is a column, and `fixtures[0]` a fixture."""


def _blank(seeds: np.ndarray, games_per_seed: int) -> Fixtures:
    fixtures = np.zeros((len(seeds), games_per_seed), FIXTURE).view(np.recarray)
    fixtures.seed = seeds[:, None]
    fixtures.opponent.fill(None)
    return fixtures


def _in_turn(players: Sequence[Player], turns: np.ndarray) -> np.ndarray:
    choices = np.fromiter(players, object, len(players))
    return choices[turns % len(choices)]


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

    champions: tuple[Evolved, ...] = ()

    def deal(self, seeds: np.ndarray) -> Fixtures:
        """Fixtures of shape (seeds, games per seed)."""
        return _blank(seeds, 1)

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


SOLO = Schedule()


@dataclass(frozen=True)
class Against(Schedule):
    """Each seed against one opponent, from each seat in turn."""

    opponent: Player
    seats: int = 2

    def deal(self, seeds: np.ndarray) -> Fixtures:
        fixtures = _blank(seeds, self.seats)
        fixtures.seat = np.arange(self.seats)
        fixtures.opponent.fill(self.opponent)
        return fixtures


@dataclass(frozen=True)
class League(Schedule):
    """Each seed once against a member of every division, and once against a past champion.

    Successive seeds take the members, the seats and the handicaps in turn, so a fixture depends on its seed alone.
    Each division gets a win rate of its own, if the game has one.
    """

    has_champions = True

    divisions: Mapping[str, Sequence[Player]] = field(default_factory=dict)
    handicaps: tuple[int, ...] = (0,)
    champions: tuple[Evolved, ...] = ()
    games: Mapping[str, int] = field(default_factory=dict)  # on each seed, for a division that plays more than one

    @property
    def _repeats(self) -> list[int]:
        return [*(self.games.get(name, 1) for name in self.divisions), 1]

    def deal(self, seeds: np.ndarray) -> Fixtures:
        opponents = [_in_turn(members, seeds) for members in self.divisions.values()]
        opponents.append(_in_turn(self.champions, seeds // 2))  # two seeds each, to be met from both seats
        fixtures = _blank(seeds, sum(self._repeats))
        fixtures.opponent = np.stack(opponents, axis=1).repeat(self._repeats, axis=1)
        fixtures.seed ^= np.concatenate([np.arange(count) for count in self._repeats]) << FURTHER_GAMES
        fixtures.seat = (fixtures.seed + np.arange(sum(self._repeats))) % 2
        fixtures.handicap = np.take(self.handicaps, fixtures.seed % len(self.handicaps))
        return fixtures

    def _rates_divisions(self, of_games: tuple[Metric, ...]) -> bool:
        return bool(self.divisions) and WIN_RATE in of_games

    def metrics(self, of_games: tuple[Metric, ...]) -> tuple[Metric, ...]:
        names = [*self.divisions, "champions"] if self._rates_divisions(of_games) else []
        return (*of_games, *(Metric(f"{name}_win_rate", "rate") for name in names))

    def per_seed(self, results: np.ndarray, of_games: tuple[Metric, ...]) -> np.ndarray:
        means = super().per_seed(results, of_games)
        if not self._rates_divisions(of_games):
            return means
        firsts = np.cumsum([0, *self._repeats[:-1]])
        rates = np.add.reduceat(results[..., of_games.index(WIN_RATE)], firsts, axis=2) / self._repeats
        return np.concatenate([means, rates], axis=2)

    def enrol(self, champion: Evolved, capacity: int) -> "League":
        """The longest-standing champion makes room, once there are `capacity` of them."""
        if any(np.array_equal(champion.genomes, member.genomes) for member in self.champions):
            return self
        return replace(self, champions=(*self.champions, champion)[-capacity:])

    def for_testing(self) -> "League":
        return replace(self, handicaps=(0,))
