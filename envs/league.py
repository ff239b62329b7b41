"""The opponents of a game with two seats, as training meets them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from envs.fixtures import Fixtures, Schedule, blank_fixtures
from envs.metrics import WIN_RATE, Metric
from envs.players import Evolved, Player, StandIn

FURTHER_GAMES = 24  # the bit from which their seeds differ: low enough to keep each in its set of seeds
MOST_GAMES = 32  # of one division on a seed, which those bits can tell apart
CHAMPIONS = "champions"
GOLDEN, SILVER = 2_654_435_769, 1_779_033_704  # 2**32 times irrational fractions, whose multiples fill 0 to 1 evenly


def _scattered(seeds: np.ndarray, factor: int) -> np.ndarray:
    return seeds % 2**31 * factor % 2**32 / 2**32


@dataclass(frozen=True, eq=False)
class League(Schedule):
    """Each seed once against a member of every division, and once against a past champion or an exploiter.

    Successive seeds take the members, the seats and the handicaps in turn, so a fixture depends on its seed alone.
    Each division gets a win rate of its own, if the game has one.
    """

    divisions: Mapping[str, Sequence[Player]] = field(default_factory=dict)
    handicaps: tuple[int, ...] = (0,)
    games: Mapping[str, int] = field(default_factory=dict)  # on each seed, for a division that plays more than one
    has_champions: bool = True
    champions: tuple[Evolved, ...] = ()
    exploiters: tuple[Evolved, ...] = ()  # evolved to beat a champion. Together they get as many games as those
    odds: Mapping[str, np.ndarray] = field(default_factory=dict)  # of each member, where they are not met in turn
    stand_ins: tuple[StandIn, ...] = ()

    @property
    def _names(self) -> list[str]:
        return [*self.divisions, *[CHAMPIONS] * self.has_champions]

    @property
    def _repeats(self) -> list[int]:
        return [self.games.get(name, 1) for name in self._names]

    @property
    def games_per_seed(self) -> int:
        return sum(self._repeats)

    def deal(self, seeds: np.ndarray) -> Fixtures:
        fixtures = blank_fixtures(seeds, self.games_per_seed)
        fixtures.seed ^= np.concatenate([np.arange(count) for count in self._repeats]) << FURTHER_GAMES
        fixtures.seat = (fixtures.seed + np.arange(self.games_per_seed)) % 2
        fixtures.handicap = np.take(self.handicaps, fixtures.seed % len(self.handicaps))
        for column, name in enumerate(np.repeat(self._names, self._repeats).tolist()):
            fixtures.opponent[:, column] = self._opponents(name, fixtures.seed[:, column])
        return self.with_stand_ins(fixtures)

    def _opponents(self, name: str, seeds: np.ndarray) -> np.ndarray:
        if name not in self.divisions:
            members: list[Player] = [*self.champions, *self.exploiters]
            turns = seeds // 2 % len(self.champions)  # two seeds each, to be met from both seats
            if self.exploiters:
                exploiters = len(self.champions) + seeds // 2 % len(self.exploiters)
                turns = np.where(_scattered(seeds, GOLDEN) < 0.5, turns, exploiters)
        elif name in self.odds:
            members = list(self.divisions[name])
            turns = np.cumsum(self.odds[name])[:-1].searchsorted(_scattered(seeds, GOLDEN))
        else:
            members = list(self.divisions[name])
            turns = seeds % len(members)
        return np.fromiter(members, object, len(members))[turns]

    def with_stand_ins(self, fixtures: Fixtures) -> Fixtures:
        """Hands the games of each slow opponent, beyond its own share, to the bot that stands in for it."""
        for stand_in in self.stand_ins:
            is_its_own = np.reshape([each == stand_in.file for each in fixtures.opponent.flat], fixtures.shape)
            fixtures.opponent[is_its_own & (_scattered(fixtures.seed, SILVER) >= stand_in.share)] = stand_in.bot
        return fixtures

    def _rates_divisions(self, of_games: tuple[Metric, ...]) -> bool:
        return bool(self.divisions) and WIN_RATE in of_games

    def metrics(self, of_games: tuple[Metric, ...]) -> tuple[Metric, ...]:
        names = self._names if self._rates_divisions(of_games) else []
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
        is_member = any(np.array_equal(champion.genomes, member.genomes) for member in self.champions)
        if is_member or not self.has_champions:
            return self
        return replace(self, champions=(*self.champions, champion)[-capacity:])

    def for_testing(self) -> "League":
        return replace(self, handicaps=(0,), odds={})

    def for_reporting(self) -> "League":
        """Every opponent plays for itself, so a slow one gets only one game on each seed."""
        files = [stand_in.file for stand_in in self.stand_ins]
        slow = {name: 1 for name, members in self.divisions.items() if any(each in files for each in members)}
        return replace(self.for_testing(), stand_ins=(), games={**self.games, **slow})
