"""The entry points for users' own tasks."""

from collections.abc import Sequence

from envs.episodes import TaskArena, blueprint_of, require_one_task
from envs.own.task import Settings
from envs.own.task import make_task as task
from envs.plugin import Conditions, Player, Recipe
from genomes import InputError
from genomes.policy import Policy

__all__ = ["Settings", "arena", "recipe", "task"]


def arena(players: Sequence[Player], conditions: Conditions) -> TaskArena:
    conditions.allow_only("a task of your own")
    settings = Settings.parse(require_one_task(players))
    return TaskArena({player: task(settings, blueprint_of(player)).for_testing() for player in players}, settings.name)


def recipe(player: Player, conditions: Conditions) -> Recipe:
    """The bare network: the task's own code is not imported."""
    conditions.allow_only("a task of your own")
    if len(player.networks) > 1:
        raise InputError(f"{player.label} has several networks. Read them with genomes.unflatten and evo.load_run.")
    return Recipe(Policy, (*player.networks.values(), player.genome.tolist()))
