"""One generation after another: ask, play, validate, tell."""

from dataclasses import replace

import numpy as np
import psutil

from envs import Task
from envs.task import LeagueTask
from evo.algorithms import ALGORITHMS, Algorithm
from evo.seeds import TRAINING, VALIDATION, breeding_stream, game_seeds
from evo.storage.run import Run
from evo.training.hall import Hall
from evo.training.history import History
from evo.training.race import Play, Standings, race
from genomes import InputError, gene_count
from genomes.layers import checked


class Evolution:
    """A run in memory. A generation plays all its games before it changes anything, so it can be abandoned."""

    def __init__(self, run: Run, task: Task) -> None:
        self.run, self.config, self.task, self.generation = run, run.config, task, run.generation
        self.genes = gene_count(task.networks)
        self._check_memory()
        self.against = task.against if isinstance(task, LeagueTask) else None
        self.origin, self.league = run.state.get("origin"), run.state.get("league")
        self.algorithm, self.hall = self._new_algorithm(), Hall()
        self.history = History(task.metrics, self.algorithm.elite_count, run.history)
        self.validation_seeds = game_seeds(self.config.seed, VALIDATION, self.config.validation.games)
        if run.generation:
            shape = (self.config.population, self.genes)
            self.genomes = checked(f"The population in {run.path}", run.population["genomes"], shape)
            self.standings = Standings(run.population["means"], run.population["fitness"], np.arange(len(self.genomes)))
            self.algorithm.restore(run.state, self.genomes, self.standings)
            self.hall = Hall.from_arrays(task, run.hall_of_fame)

    def _check_memory(self) -> None:
        config, metrics = self.config, len(self.task.metrics)
        numbers = ALGORITHMS[config.algorithm.name].numbers_held(config.population, self.genes)
        needed = 8 * (numbers + config.population * metrics * (2 * config.training.games + 8))
        if needed > (available := psutil.virtual_memory().available):
            raise InputError(
                f"A population of {config.population:,} with {self.genes:,} genes needs about {needed >> 20:,} MB of "
                f"memory, and {available >> 20:,} MB are free. Lower the population, the games or the network's size."
            )

    def _new_algorithm(self) -> Algorithm:
        settings = self.config.algorithm
        return ALGORITHMS[settings.name](settings, self.config.population, self.genes, self.origin)

    def advance(self, play: Play) -> None:
        config, number = self.config, self.generation + 1
        restart_every = config.algorithm.restart_every
        restarts = restart_every and self.generation and self.generation % restart_every == 0
        algorithm = self._new_algorithm() if restarts else self.algorithm
        genomes = algorithm.ask(breeding_stream(config.seed, number))
        league = self.league
        if league is None and self.against:
            league = genomes[:1].copy() if self.origin is None else self.origin[None]
        seeds = game_seeds(config.seed, TRAINING, config.training.games, number)
        standings = race(play, self._task(league), genomes, seeds, config.training.rounds)
        if self._is_validated(number):
            self.hall = self._validate(play, algorithm, genomes, standings, league)
            league = self._enrol(league, self.hall.genomes[0])
        algorithm.tell(genomes, standings)
        self.history.record(standings, self.hall.champion.means)
        self.algorithm, self.genomes, self.standings, self.league = algorithm, genomes, standings, league
        self.generation = number

    def reached_target(self) -> bool:
        if self.config.target is None or not self.generation:
            return False
        return self.hall.champion.fitness.values[0] >= self.config.target * next(iter(self.task.objectives.values()))

    def drop_target(self) -> None:
        self.config = self.run.config = self.config.model_copy(update={"target": None})

    def _is_validated(self, generation: int) -> bool:
        return generation == 1 or generation % self.config.validation.every == 0

    def _task(self, league: np.ndarray | None) -> Task:
        return self.against(league) if self.against and league is not None else self.task

    def _validate(
        self, play: Play, algorithm: Algorithm, genomes: np.ndarray, standings: Standings, league: np.ndarray | None
    ) -> Hall:
        settings, task, hall = self.config.validation, self._task(league).for_testing(), self.hall
        holders = hall.genomes if league is not None else []  # their results were against an older league
        if self.origin is not None and not self.generation:
            holders = [self.origin]
        if holders:
            hall = Hall().after(play, task, np.array(holders), self.validation_seeds, rounds=1)
        contenders = np.vstack([*algorithm.favourites(), genomes[standings.order[: settings.contenders]]])
        return hall.after(play, task, contenders, self.validation_seeds, settings.rounds)

    def _enrol(self, league: np.ndarray | None, champion: np.ndarray) -> np.ndarray | None:
        if league is None or (league == champion).all(axis=1).any():
            return league
        return np.vstack([league, champion])[-self.config.training.league :]

    def closing_hall(self, play: Play) -> Hall:
        """The hall with the last generation's contenders in it.

        It names the champion, but evolution does not go on from it: a run that is extended must be the
        same as one that never stopped.
        """
        if self._is_validated(self.generation):
            return self.hall
        return self._validate(play, self.algorithm, self.genomes, self.standings, self.league)

    def test_task(self) -> Task:
        return self._task(self.league).for_testing()

    def snapshot(self, hall: Hall) -> Run:
        means, fitness, order = self.standings
        carried = {"origin": self.origin, "league": self.league}
        return replace(
            self.run,
            generation=self.generation,
            champion=hall.genomes[0],
            validation=dict(zip(self.task.metrics, hall.champion.means.tolist(), strict=True)),
            test={},
            history=self.history.arrays(),
            population={"genomes": self.genomes[order], "fitness": fitness[order], "means": means[order]},
            hall_of_fame=self.hall.arrays(),
            state=self.algorithm.state() | {name: array for name, array in carried.items() if array is not None},
        )
