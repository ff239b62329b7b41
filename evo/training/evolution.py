"""One generation after another: ask, play, validate, tell."""

import math
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from envs.checker import check_objectives
from envs.league import League
from envs.metrics import names_of
from envs.play import Play
from evo import algorithms
from evo.algorithms.results import Results
from evo.algorithms.search import Search
from evo.executors import Executor, in_background
from evo.seeds import FRESH, TRAINING, VALIDATION, breeding_stream, game_seeds
from evo.storage.reigns import Reigns
from evo.storage.run import Arrays, Run
from evo.training.contest import Contest
from evo.training.hall import Hall
from evo.training.history import History, figures_of
from evo.training.memory import check_memory
from evo.training.race import race
from evo.training.scouting import Findings, evolve_exploiter
from evo.training.starts import Leader
from genomes import InputError
from genomes.layers import checked

ALL_TIES = (
    "Every genome tied in every generation, so there was nothing to select by. Give partial credit for progress, "
    "or search more widely with a larger algorithm.sigma or population."
)


class Evolution:
    """A run in memory. A generation changes nothing until its last step, so it can be abandoned."""

    def __init__(self, run: Run, play: Play) -> None:
        self.run, self.config, self.generation = run, run.config, run.generation
        self.origin = run.state.get("origin")
        self.contest = Contest(play, play.opponents, run.player())
        self.test_play = play.for_testing()
        self._check_before_starting()
        self.search = self._new_search(self.origin)
        self.history = History(run.history)
        self.reigns = Reigns(run.champions)
        self.hall = Hall(np.zeros((0, len(run.champion))), np.zeros((0, len(self.contest.metrics))))
        self.leader: Leader | None = None
        self.findings = Findings.from_state(run.state)
        self.contest = self.findings.applied_to(self.contest, self.config.training.focus)
        if self.config.training.starts > 1:
            self._check_starts()
        self.validation_seeds = game_seeds(self.config.seed, VALIDATION, self.config.validation.games)
        if run.generation:
            self._restore(run)

    def _check_before_starting(self) -> None:
        check_objectives(self.test_play)
        if self.test_play.metrics != self.contest.play.metrics:
            raise InputError("The task's for_testing() must have the same metrics as the task itself.")
        kind = algorithms.find(self.config.algorithm.name, self.run.code)
        if hasattr(kind, "warning") and (warning := kind.warning(self.config.population, len(self.run.champion))):
            warnings.warn(warning, stacklevel=1)
        if self.config.training.exploit_every and not hasattr(kind, "start_from"):
            raise InputError(
                f"An exploiter starts from the champion, so {self.config.algorithm.name} needs a method "
                "start_from(genome). Give it one, or set training.exploit_every=0."
            )
        check_memory(self.config, self.contest, kind)

    def _check_starts(self) -> None:
        if self.config.algorithm.restart_every:
            raise InputError("Set either training.starts or algorithm.restart_every: each starts the algorithm afresh.")
        if not self.search.can_resume:
            raise InputError(
                f"training.starts sets a start aside, so {self.search.name} needs state() and restore(state)."
            )

    def _new_search(self, origin: np.ndarray | None) -> Search:
        make = partial(Search, self.config, self.run.networks, self.run.code, origin)
        return in_background(make) if self.config.algorithm.name in algorithms.ALGORITHMS else make()

    def _restore(self, run: Run) -> None:
        self.genomes, self.results = self._unpacked(self._in_todays_order(run.population))
        self.report = self.search.restore(run.state, self.genomes, self.results)
        if leader := Leader.from_state(run.state):
            self.leader = leader._replace(population=self._in_todays_order(leader.population))
        self.hall = Hall(run.hall_of_fame["genomes"], self._by_name(run.hall_of_fame["means"]))
        for champion in run.state.get("league", ()):
            self.contest = self.contest.enrol(champion, self.config.training.league)

    def _packed(self, genomes: np.ndarray, results: Results) -> dict[str, np.ndarray]:
        """A generation as a checkpoint holds it."""
        kept = results.order[: max(self.search.rows_kept, self.config.validation.contenders)]
        fitness = np.column_stack([results.games[kept], results.objectives[kept]])
        return {"genomes": genomes[kept], "fitness": fitness, "means": results.means[kept]}

    def _unpacked(self, population: Arrays) -> tuple[np.ndarray, Results]:
        fitness = population["fitness"]
        shape = len(fitness), len(self.run.champion)  # the population may have been another then
        genomes = checked(f"The population in {self.run.path}", population["genomes"], shape)
        order = np.arange(len(genomes))
        return genomes, Results(self.contest.names, population["means"], fitness[:, 1:], fitness[:, 0], order)

    def _in_todays_order(self, population: Arrays) -> Arrays:
        return {**population, "means": self._by_name(population["means"])}

    def _by_name(self, means: np.ndarray) -> np.ndarray:
        """Stored columns in today's order: the user's task may have changed its metrics since. New ones are NaN."""
        stored = dict(zip(names_of(self.run.metrics), means.T, strict=True))
        return np.column_stack([stored.get(name, np.full(len(means), np.nan)) for name in self.contest.names])

    def advance(self, executor: Executor, clock: Callable[[], float]) -> None:
        """`clock` gives the run's seconds so far."""
        config, training, number = self.config, self.config.training, self.generation + 1
        search = self._next_search()
        genomes = search.ask(breeding_stream(config.seed, number))
        contest = self.contest
        if number == 1:
            contest = contest.enrol(genomes[0] if self.origin is None else self.origin, training.league)
        seeds = game_seeds(config.seed, TRAINING, training.games_in(number), number)
        results = race(executor, contest, genomes, seeds, training.rounds, search.team)
        hall, new_best = self._measured_hall(executor), None
        if self._is_validated(number):
            contenders = search.contenders(genomes, results, config.validation.contenders)
            hall = self._validate(executor, contest, hall, contenders, number)
            new_best = self._outdoes_leader(executor, contest, contenders) if training.ends_a_trial(number) else None
            contest = contest.enrol(hall.genomes[0], training.league)
        findings = self._scouted(executor, contest, hall.genomes[0], number)
        contest = contest if findings is self.findings else findings.applied_to(contest, training.focus)
        tell = partial(search.tell, genomes, results)
        report = executor.interruptibly(tell) if search.is_built_in else tell()
        figures = figures_of(results, search.elite_count, hall.means[0], report.figures)
        games_before = self.history.latest.get("games", math.nan) if self.generation else 0
        games = games_before + float(results.games.sum()) * contest.schedule.games_per_seed
        self.history.record(number, figures | {"games": games, "seconds": clock()})
        self.reigns.record(number, hall.genomes[0])
        self.search, self.contest, self.hall, self.findings = search, contest, hall, findings
        self.genomes, self.results, self.report = genomes, results, report
        self.generation = number
        if new_best is not None:
            self.leader = Leader(new_best, self._packed(genomes, results), dict(report.state))
        elif number > training.starts * training.trial:
            self.leader = None

    def _scouted(self, executor: Executor, contest: Contest, champion: np.ndarray, generation: int) -> Findings:
        config, training, findings = self.config, self.config.training, self.findings
        if training.focus and self._is_validated(generation):
            reviewed = replace(contest, play=self.test_play)
            findings = findings.after_review(executor, reviewed, champion, config.seed, generation)
        if training.exploit_every and contest.schedule.has_champions and generation % training.exploit_every == 0:
            exploiter = evolve_exploiter(executor, contest, self._new_search(champion), champion, config, generation)
            findings = findings.with_exploiter(exploiter)
        return findings

    def _next_search(self) -> Search:
        training, restart_every = self.config.training, self.config.algorithm.restart_every
        restarts = restart_every and self.generation and self.generation % restart_every == 0
        if not (restarts or training.ends_a_trial(self.generation)):
            return self.search
        search = self._new_search(self.origin)
        if self.leader and self.generation == training.starts * training.trial:
            search.restore(self.leader.state, *self._unpacked(self.leader.population))
        return search

    def _outdoes_leader(self, executor: Executor, contest: Contest, contenders: np.ndarray) -> np.ndarray | None:
        """The best of this start's contenders, if it beats every earlier start's on the validation games."""
        contest, seeds, hall = contest.testing(self.test_play), self.validation_seeds, self.hall.emptied()
        if self.leader:  # measured again, since a league may have changed
            hall = hall.after(executor, contest, self.leader.best[None], seeds, rounds=1)
        best = hall.after(executor, contest, contenders, seeds, self.config.validation.rounds).genomes[0]
        return None if self.leader and np.array_equal(best, self.leader.best) else best

    def _is_validated(self, generation: int) -> bool:
        is_due = generation == 1 or generation % self.config.validation.every == 0
        return is_due or self.config.training.ends_a_trial(generation)

    def _measured_hall(self, executor: Executor) -> Hall:
        """The hall, with figures also for any metric that the task gained while the run was stopped."""
        if not np.isnan(self.hall.means).any():
            return self.hall
        contest = self.contest.testing(self.test_play)
        return self.hall.emptied().after(executor, contest, self.hall.genomes, self.validation_seeds, rounds=1)

    def _has_hall_played_all_games(self) -> bool:
        validation = self.config.validation
        last_validated = max(1, self.generation - self.generation % validation.every)
        return validation.games_in(last_validated) == validation.games

    def _validate(
        self, executor: Executor, contest: Contest, hall: Hall, contenders: np.ndarray, generation: int
    ) -> Hall:
        contest = contest.testing(self.test_play)
        seeds = self.validation_seeds[: self.config.validation.games_in(generation)]
        is_outdated = contest.schedule.has_champions or not self._has_hall_played_all_games()
        if self.origin is not None and not self.generation:
            hall = hall.after(executor, contest, self.origin[None], seeds, rounds=1)
        elif is_outdated and self.generation:  # its results were against an older league, or on fewer games
            hall = hall.emptied().after(executor, contest, hall.genomes, seeds, rounds=1)
        return hall.after(executor, contest, contenders, seeds, self.config.validation.rounds)

    def reached_target(self) -> bool:
        if self.config.target is None or not self.generation or not self._has_hall_played_all_games():
            return False
        name, sign = next(iter(self.test_play.objectives.items()))
        return sign * self.hall.means[0, self.contest.names.index(name)] >= sign * self.config.target

    def closing_hall(self, executor: Executor) -> Hall:
        """The hall with the last generation's contenders in it.

        It names the champion, but evolution does not go on from it: a run that is extended must be the
        same as one that never stopped.
        """
        hall = self._measured_hall(executor)
        if self._is_validated(self.generation):
            return hall
        contenders = self.search.contenders(self.genomes, self.results, self.config.validation.contenders)
        return self._validate(executor, self.contest, hall, contenders, self.generation)

    def fresh_results(self, executor: Executor, champion: np.ndarray) -> np.ndarray:
        """Of shape (seeds, metrics)."""
        seeds = game_seeds(self.config.seed, FRESH, self.config.test_games)
        return self.contest.reporting().results(executor, champion[None], seeds)[0]

    def is_all_ties(self) -> bool:
        """Whether no genome has yet done better than another, so that there is nothing to select by."""
        return all(self.history.is_flat(name) for name in self.contest.play.objectives)

    def snapshot(self, hall: Hall) -> Run:
        state = dict(self.report.state) | (self.leader.to_state() if self.leader else {}) | self.findings.to_state()
        if self.origin is not None:
            state["origin"] = self.origin
        notes = list(self.report.notes)
        if isinstance(league := self.contest.schedule, League):
            notes += map(str, league.stand_ins)
            if league.champions:
                state["league"] = np.array([champion.genome for champion in league.champions])
        return replace(
            self.run,
            generation=self.generation,
            metrics=self.contest.metrics,
            champion=hall.genomes[0].copy(),
            validation=dict(zip(self.contest.names, hall.means[0].tolist(), strict=True)),
            test={},
            notes=[*notes, ALL_TIES] if self.is_all_ties() else notes,
            history=self.history.arrays(),
            population=self._packed(self.genomes, self.results),
            hall_of_fame=self.hall._asdict(),
            champions=self.reigns.arrays(),
            state=state,
        )
