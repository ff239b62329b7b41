"""Finds a user's own task, and the Play that fits its form."""

import inspect
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from envs.checker import check_play
from envs.code import GAME, Code
from envs.code.finding import given_as_object
from envs.game.base import Game
from envs.game.play import GamePlay
from envs.league import League
from envs.own.function import FunctionPlay
from envs.own.settings import Rivals, Settings
from envs.own.task import Task, TaskPlay
from envs.play import Names, Play, names_given_by
from envs.players import Bot, Evolved, Player, evolved_among, of_one_task
from envs.registry import OWN
from envs.settings import NetworkSettings
from genomes.errors import InputError, unknown
from genomes.policy import Policy

GENOMES_CHECKED = 3


class OwnPlay(Play):
    Settings = Settings

    @classmethod
    def for_training(cls, settings: Any, network: NetworkSettings, code: Code) -> Play:
        play = _play_of(settings, code)
        if not play.has_own_networks:
            play.networks = {"policy": network.network(*play.ends, precision=play.precision)}
        _check(play)
        return play

    @classmethod
    def for_measuring(cls, players: Sequence[Player], opponent: Player | None, **options: Any) -> Play:
        first = of_one_task([*players, opponent])
        settings = Settings.parse(first.settings)
        play = _play_of(settings, first.code).measuring(opponent)
        for bot in (player for player in players if isinstance(player, Bot)):
            if not isinstance(play, GamePlay):
                raise InputError(f"Unknown player {bot.name!r}. Name a checkpoint.")
            play.admit_bot(bot)
        for player in evolved_among([*players, opponent]):
            play.admit(player)
        rival = getattr(play.opponents, "opponent", None)
        play.conditions = {"task": settings.name} | ({"opponent": rival.label} if rival else {})
        return play

    @classmethod
    def names(cls, player: Evolved) -> list[Names]:
        try:
            return [names_given_by(player.code.load(player.settings["name"], GAME))] * len(player.networks)
        except InputError:  # a network can be drawn without its game
            return super().names(player)

    @classmethod
    def agent(cls, player: Any, **options: Any) -> partial[Any]:
        """The bare network."""
        if len(player.networks) > 1:
            raise InputError(f"{player.label} has several networks. Read them with genomes.unflatten and evo.load_run.")
        (network,) = player.networks.values()
        return partial(Policy, network, player.genome.tolist())


def _play_of(settings: Settings, code: Code) -> Any:
    """This imports and runs the user's code."""
    if not (settings.importable or settings.name in code.objects):
        raise given_as_object(settings.name, GAME)
    source = code.load(settings.name, GAME)
    if "opponents" not in settings.others or hasattr(source, "opponents"):  # then it is the game's own setting
        return _play_for_form(source, settings)
    play = _play_for_form(source, Settings.parse({key: value for key, value in settings if key != "opponents"}))
    if not isinstance(play.opponents, League):
        raise InputError("The setting task.opponents would have no effect: this game has one seat. Leave it out.")
    play.opponent_names = Rivals.parse({"opponents": settings.others["opponents"]}, "task.").opponents
    return play


def _play_for_form(source: Any, settings: Settings) -> Any:
    if inspect.isclass(source) and issubclass(source, Game):
        return _game_play(source, settings)
    for name in settings.others:
        raise unknown("setting", f"task.{name}", [f"task.{each}" for each in Settings.names()])
    if callable(source) and not (inspect.isclass(source) or hasattr(source, "evaluate")):
        return FunctionPlay(source, settings)
    if inspect.isclass(source):
        try:
            inspect.signature(source.__init__).bind(None, **settings.arguments)
        except TypeError as error:
            raise InputError(f"task.arguments do not fit {settings.name}: {error}.") from None
        play = TaskPlay(source(**settings.arguments))
    elif settings.arguments:
        raise InputError("The setting task.arguments would have no effect: the task is made already. Leave it out.")
    else:
        play = TaskPlay(source)
    for end in ("inputs", "outputs"):
        if getattr(settings, end) not in (None, *(getattr(network, end) for network in play.networks.values())):
            raise InputError(f"The setting task.{end} would have no effect: the class sets its networks. Leave it out.")
    return play


def _game_play(kind: type[Game], settings: Settings) -> GamePlay:
    if settings.arguments:
        raise InputError("An evo.Game takes no task.arguments. Give its settings by name, as in task.gravity.")
    play = GamePlay(kind, settings.others)
    for end, count in zip(("inputs", "outputs"), play.ends, strict=True):
        if getattr(settings, end) not in (None, count):
            raise InputError(f"The setting task.{end} would have no effect: the class sets it. Leave it out.")
    return play


def _check(play: Play) -> None:
    rng = np.random.default_rng(0)
    genomes = np.hstack([network.random_genomes(GENOMES_CHECKED, rng) for network in play.networks.values()])
    check_play(play, Evolved("a random genome", OWN, play.networks, genomes, interface=play.interface))


def check_task(task: Task) -> None:
    """Plays a few games of a task class's instance, as `train` does before it starts.

    Raises:
        InputError: If the task is malformed, returns a NaN, or gives a result that depends on more than its own
            genome and seed.
    """
    _check(TaskPlay(task))
