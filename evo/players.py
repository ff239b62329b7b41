"""Turns what a user calls a player into one: a name, a checkpoint, a Run, a genome, or a Kaggle `main.py`."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from envs.play import Play
from envs.players import AgentFile, Bot, Evolved, Player
from envs.registry import AGENT_ARCHIVES, AGENT_FILES, AGENT_SUFFIXES, GAMES, OWN, play_of
from evo.configuring import Source, set_up
from evo.storage.checkpoint import load_run
from evo.storage.run import Run
from genomes import gene_count
from genomes.errors import InputError, exits_refused, unknown
from genomes.layers import checked
from genomes.network import Networks

PlayerName = str | os.PathLike[str] | Run | Evolved

_HERE = Path(__file__).parent
CHAMPIONS = _HERE / "champions" if (_HERE / "champions").is_dir() else _HERE.parent / "checkpoints" / "champions"


def shipped_champions() -> dict[str, Path]:
    """`snake-winner.h5` is the player `snake:winner`."""
    return {path.stem.replace("-", ":", 1): path for path in sorted(CHAMPIONS.glob("*.h5"))}


def bots() -> dict[str, str]:
    return {f"{name}:{bot}": about for name, game in GAMES.items() for bot, about in game.bots.items()}


def find_player(player: PlayerName, game: str | None = None) -> Player:
    """Where the `game` is known, its bots also go by their bare names."""
    if isinstance(player, Run):
        return player.player()
    if isinstance(player, Evolved):
        return player
    if not isinstance(player, str | os.PathLike):
        raise InputError(f"A player is a name, a file or a Run; got {player!r:.40}. For an array, use evo.with_genome.")
    label = os.fspath(player)
    name, path = label.lower(), Path(label).expanduser()
    if name.partition(",")[0] in bots():  # its settings may follow
        return Bot.parse(*name.split(":", 1))
    if name in shipped_champions():
        return load_run(shipped_champions()[name], whole=False).player(name)
    earlier = re.fullmatch(r"(.+(?:\.h5|\.hdf5|:\w+))@([^/\\]*)", label, re.IGNORECASE | re.DOTALL)
    if earlier and not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        return _earlier_champion(label, *earlier.groups())
    if name.endswith(AGENT_SUFFIXES):
        if not path.is_file():
            raise InputError(f"There is no agent file at {path}.")
        main = path.resolve() if name.endswith(".py") else resolve_name(AGENT_ARCHIVES)(path)
        return AgentFile(label, AGENT_FILES, main)
    if path.suffix.lower() == ".npy":
        raise InputError(f"{path} does not say what it plays. Make it a checkpoint: evo import {path} --like RUN.h5")
    if game and f"{game}:{name.partition(',')[0]}" in bots():
        return Bot.parse(game, name)
    if path.suffix or len(path.parts) > 1 or path.is_file():
        return load_run(path, whole=False).player(label)
    if game == OWN:  # only the user's game knows its bots
        return Bot(game, label)
    raise unknown("player", label, [*bots(), *shipped_champions()])


def _earlier_champion(label: str, source: str, generation: str) -> Evolved:
    if source.lower() in bots() or not re.fullmatch(r"\d{1,12}", generation):
        raise InputError(f"An earlier champion is a run and a generation, such as run.h5@50; got {label!r}.")
    return load_run(shipped_champions().get(source.lower(), source)).at(int(generation), label)


def find_players(players: Sequence[PlayerName]) -> list[Player]:
    if not players:
        raise InputError("Name at least one player.")
    first = find_player(players[0])
    return [first, *(find_player(player, first.game) for player in players[1:])]


def find_opponent(opponent: PlayerName | None, game: str) -> Player | None:
    rival = None if opponent is None else find_player(opponent, game)
    if rival and rival.game != game:
        raise InputError(f"The opponent {rival.label} plays {GAMES[rival.game].title}, not {GAMES[game].title}.")
    return rival


def options_for(game: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Those that were given, once it is known that they are the game's."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in given.keys() - GAMES[game].options.keys():
        known = [option for each in GAMES.values() for option in each.options]
        if name not in known:
            raise unknown("option", name, known)
        raise InputError(f"--{name} does not apply to {GAMES[game].title}. Leave it out.")
    return given


def play_for(players: Sequence[Player], opponent: PlayerName | None, options: Mapping[str, Any]) -> Play:
    """The game in which these players are measured or watched."""
    game = players[0].game
    if any(player.game != game for player in players):
        raise InputError(f"Players must play one game; got {', '.join(f'{p.label} ({p.game})' for p in players)}.")
    rival = find_opponent(opponent, game)
    with exits_refused():
        return play_of(game).for_measuring(players, rival, **options_for(game, options))


def read_genome(genome: Any, networks: Networks) -> np.ndarray:
    """An array, or a `.npy` file, that fits the networks."""
    name, values = "The genome", genome
    if isinstance(genome, str | os.PathLike):
        name = f"The genome in {genome}"
        try:  # mapped, so that a file that claims to be huge costs nothing
            values = np.lib.format.open_memmap(Path(genome).expanduser(), mode="r")
        except OSError as error:
            raise InputError(f"Cannot read {genome}: {error.strerror}.") from None
        except (ValueError, OverflowError) as error:
            raise InputError(f"{genome} is not an array of numbers from numpy.save: {error}.") from None
    shape = (gene_count(networks),)
    if isinstance(values, np.ndarray) and (values.shape != shape or values.dtype.kind not in "biuf"):
        raise InputError(f"{name} must be real numbers of shape {shape}; got {values.dtype} of shape {values.shape}.")
    return checked(name, values, shape)


def run_like(source: Source, settings: Mapping[str, Any] | None = None) -> Run:
    """A run with no generations, on the game and with the networks of a run, a champion, a preset or a task."""
    name = os.fspath(source).lower() if isinstance(source, str | os.PathLike) else ""
    if not (name in shipped_champions() or name.endswith((".h5", ".hdf5"))):
        setup = set_up(source, settings or {})
        return Run.starting(Path(f"{setup.name}.h5").absolute(), setup.config, setup.code, setup.play)
    if settings:
        raise InputError("A run's networks are settled. Give settings with a preset, a config or a task.")
    run = source if isinstance(source, Run) else load_run(shipped_champions().get(name, source), whole=False)  # type: ignore[arg-type]
    return Run(run.path, run.config, run.networks, run.interface, run.champion, code=run.code)


def with_genome(
    like: Source, genome: ArrayLike | os.PathLike[str], settings: Mapping[str, Any] | None = None
) -> Evolved:
    """A player with your own genome, for `load_agent`, `export`, `evaluate`, `compare`, `watch` or `start_from`.

    Args:
        like: What gives the game and the networks: a Run, a checkpoint, or anything that `train` takes.
        genome: A flat array or a `.npy` file, such as `run.hall_of_fame["genomes"][1]`.
        settings: Overrides, as for `train`.

    Raises:
        InputError: If the genome has another length than the networks need, or is not finite.
    """
    run = run_like(like, settings)
    label = os.fspath(genome) if isinstance(genome, str | os.PathLike) else f"a genome for {run.path.stem}"
    return replace(run, champion=read_genome(genome, run.networks)).player(label)
