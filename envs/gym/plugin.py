"""Gymnasium's entry points. It is imported only to play, so an agent loads without the extra."""

from collections.abc import Sequence

from envs.gym.agent import GymAgent
from envs.gym.settings import Settings
from envs.plugin import Arena, Conditions, Player, Recipe
from envs.settings import Blueprint
from envs.task import Task
from genomes.errors import needs_extra

__all__ = ["Settings", "arena", "recipe", "task"]


def task(settings: Settings, blueprint: Blueprint) -> Task:
    with needs_extra("gym", "A Gymnasium task"):
        from envs.gym.task import GymTask
    return GymTask(settings, blueprint)


def arena(players: Sequence[Player], conditions: Conditions) -> Arena:
    with needs_extra("gym", "A Gymnasium task"):
        from envs.gym.arena import GymArena
    return GymArena(players, conditions)


def recipe(player: Player, conditions: Conditions) -> Recipe:
    conditions.allow_only("Gymnasium")
    return Recipe(GymAgent, (dict(player.interface), player.networks["policy"], player.genome.tolist()))
