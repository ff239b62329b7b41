"""A league hunts for the champion's weaknesses: among its own members, and by evolving exploiters."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from envs.fixtures import Against, blank_fixtures
from envs.league import League
from envs.metrics import WIN_RATE
from evo.algorithms.search import Search
from evo.config import Config
from evo.executors import Executor
from evo.seeds import EXPLOITER, REVIEW, TRAINING, breeding_stream, game_seeds, side_seed
from evo.training.contest import Contest
from evo.training.race import race

REVIEW_GAMES = 6  # against each member
MEMORY = 0.75  # the weight of earlier reviews
LEAST_LOSS = 0.01  # so that a division that is always beaten is met evenly
MOST_EXPLOITERS = 4
LOSSES = "league.losses."  # before a division's name, in a run's state
EXPLOITERS = "league.exploiters"


@dataclass(frozen=True)
class Findings:
    """What is known of the champion's weaknesses."""

    losses: Mapping[str, np.ndarray] = field(default_factory=dict)  # by division: the share lost to each member
    exploiters: tuple[np.ndarray, ...] = ()

    @classmethod
    def from_state(cls, state: Mapping[str, np.ndarray]) -> "Findings":
        losses = {name.removeprefix(LOSSES): array for name, array in state.items() if name.startswith(LOSSES)}
        return cls(losses, tuple(state.get(EXPLOITERS, ())))

    def to_state(self) -> dict[str, np.ndarray]:
        state = {LOSSES + name: losses for name, losses in self.losses.items()}
        return state | ({EXPLOITERS: np.array(self.exploiters)} if self.exploiters else {})

    def applied_to(self, contest: Contest, focus: float) -> Contest:
        if not isinstance(contest.schedule, League):
            return contest
        odds = {}
        for name, losses in self.losses.items():
            if not focus or len(losses) != len(contest.schedule.divisions.get(name, ())):  # a setting has changed
                continue
            threats = np.maximum(losses, LEAST_LOSS) ** 2
            odds[name] = (1 - focus) / len(losses) + focus * threats / threats.sum()
        exploiters = tuple(contest.entrant.with_genomes(genome[None]) for genome in self.exploiters)
        return replace(contest, schedule=replace(contest.schedule, odds=odds, exploiters=exploiters))

    def after_review(
        self, executor: Executor, contest: Contest, champion: np.ndarray, seed: int, generation: int
    ) -> "Findings":
        """The champion plays every member of each division that has several, on new seeds."""
        league, player, losses = contest.schedule, contest.entrant.with_genomes(champion[None]), {}
        assert isinstance(league, League)
        for name, members in league.divisions.items():
            if len(members) > 1:
                seeds = game_seeds(side_seed(seed, REVIEW, generation), TRAINING, len(members) * REVIEW_GAMES)
                fixtures = blank_fixtures(seeds, 1).reshape(len(members), REVIEW_GAMES)
                fixtures.seat = np.arange(REVIEW_GAMES) % 2
                fixtures.opponent = np.fromiter(members, object, len(members))[:, None]
                (results,) = executor.play(contest.play, player, league.with_stand_ins(fixtures))
                lost = 1 - results[..., contest.play.metrics.index(WIN_RATE)].mean(axis=1)
                losses[name] = MEMORY * self.losses[name] + (1 - MEMORY) * lost if name in league.odds else lost
        return replace(self, losses=losses)

    def with_exploiter(self, exploiter: np.ndarray) -> "Findings":
        return replace(self, exploiters=(*self.exploiters, exploiter)[-MOST_EXPLOITERS:])


def evolve_exploiter(
    executor: Executor, contest: Contest, search: Search, champion: np.ndarray, config: Config, generation: int
) -> np.ndarray:
    """A short run against the champion alone, by a new search that starts from it."""
    seed, training = side_seed(config.seed, EXPLOITER, generation), config.training
    count = max(1, training.games * contest.schedule.games_per_seed // 2)  # seeds, each from both seats
    duel = replace(contest, schedule=Against(contest.entrant.with_genomes(champion[None])))
    for step in range(training.exploit_for):
        genomes = search.ask(breeding_stream(seed, step))
        results = race(executor, duel, genomes, game_seeds(seed, TRAINING, count, step), training.rounds, search.team)
        search.tell(genomes, results)
    contenders = search.contenders(genomes, results, config.validation.contenders)
    seeds = game_seeds(seed, TRAINING, config.validation.games, training.exploit_for)
    return contenders[race(executor, duel, contenders, seeds, config.validation.rounds).order[0]]
