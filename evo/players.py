"""Turns what a user calls a player into one: a name, a checkpoint, or a Kaggle `main.py`."""

import os
from pathlib import Path

from envs.plugin import Conditions, Player
from envs.registry import GAMES, SUBMISSIONS
from evo.storage.checkpoint import load_run
from genomes.errors import InputError, unknown

PlayerName = str | os.PathLike[str]

_HERE = Path(__file__).parent
CHAMPIONS = _HERE / "champions" if (_HERE / "champions").is_dir() else _HERE.parent / "checkpoints" / "champions"


def shipped_champions() -> dict[str, Path]:
    """`snake-winner.h5` is the player `snake:winner`."""
    return {path.stem.replace("-", ":", 1): path for path in sorted(CHAMPIONS.glob("*.h5"))}


def scripted_players() -> dict[str, str]:
    return {f"{game}:{name}": about for game, players in GAMES.items() for name, about in players.items()}


def find_player(player: PlayerName) -> Player:
    label = os.fspath(player)
    name, path = label.lower(), Path(label).expanduser()
    if name.partition(",")[0] in scripted_players():  # its settings may follow
        game, _, script = name.partition(":")
        return Player(name, game, script)
    if name in shipped_champions():
        return load_run(shipped_champions()[name], whole=False).player(name)
    if path.suffix.lower() == ".py":
        if not path.is_file():
            raise InputError(f"There is no agent file at {path}.")
        return Player(label, SUBMISSIONS, str(path.resolve()))
    if path.suffix or len(path.parts) > 1 or path.exists():
        return load_run(path, whole=False).player(label)
    raise unknown("player", label, [*scripted_players(), *shipped_champions()])


def conditions_for(mode: str | None, size: int | str | None, opponent: PlayerName | None = None) -> Conditions:
    return Conditions(mode, size, None if opponent is None else find_player(opponent))
