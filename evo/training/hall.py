"""The hall of fame: the genomes that did best on validation games. Its first member is the champion."""

from collections.abc import Sequence

import numpy as np
from deap import tools

from envs import Task
from evo.algorithms.base import Individual
from evo.storage.run import Arrays
from evo.training.race import Play, objectives, race

SIZE = 3


class Member(Individual):
    def __init__(self, task: Task, genome: np.ndarray, means: np.ndarray) -> None:
        super().__init__(genome, objectives(task, means))
        self.means = means


class Hall:
    """Never changed in place, so that an abandoned generation leaves no trace."""

    def __init__(self, members: Sequence[Member] = ()) -> None:
        self.members = tools.HallOfFame(SIZE)
        # DEAP puts a newcomer ahead of its equals; inserting from the worst up keeps the earlier one first.
        ranked = sorted(members, key=lambda member: member.fitness.wvalues, reverse=True)
        distinct = [member for index, member in enumerate(ranked) if member not in ranked[:index]]
        self.members.update(distinct[:SIZE][::-1])

    @property
    def genomes(self) -> list[np.ndarray]:
        return [np.array(member) for member in self.members]

    @property
    def champion(self) -> Member:
        return self.members[0]

    def after(self, play: Play, task: Task, contenders: np.ndarray, seeds: np.ndarray, rounds: int) -> "Hall":
        """The hall once the contenders have raced for a place in it."""
        standings = race(play, task, contenders, seeds, rounds)
        finalists = [Member(task, contenders[row], standings.means[row]) for row in standings.finalists[:SIZE]]
        return Hall([*self.members, *finalists])

    def arrays(self) -> Arrays:
        return {"genomes": np.array(self.genomes), "means": np.array([member.means for member in self.members])}

    @classmethod
    def from_arrays(cls, task: Task, arrays: Arrays) -> "Hall":
        return cls([Member(task, *each) for each in zip(arrays["genomes"], arrays["means"], strict=True)])
