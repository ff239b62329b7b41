"""Players as agents: in this process, or as a file of their own."""

import os
from pathlib import Path
from typing import Any

from envs.plugin import Recipe
from envs.registry import plugin
from evo.exporting.bundle import bundle
from evo.players import PlayerName, conditions_for, find_player
from evo.storage.files import replacing, writable
from genomes import InputError, Network

HEADER = '"""An agent exported by evoplay. It needs at most NumPy. Exporting here again overwrites it."""\n'


def _recipe(player: PlayerName, mode: str | None, size: int | str | None) -> Recipe:
    found = find_player(player)
    return plugin(found.game).recipe(found, conditions_for(mode, size))


def _classes_in(value: Any) -> list[type]:
    """Those that `repr(value)` names."""
    if isinstance(value, Network):
        return [type(value), *_classes_in(value.scaling)]
    if not isinstance(value, tuple):
        return []
    return [
        *([type(value)] if hasattr(value, "_fields") else []),
        *(kind for each in value for kind in _classes_in(each)),
    ]


def load_agent(player: PlayerName, *, mode: str | None = None, size: int | str | None = None) -> Any:
    """The agent of a checkpoint or a named player. `mode` and `size` are for Snake."""
    return _recipe(player, mode, size).build()


def export(
    player: PlayerName,
    out: str | os.PathLike[str],
    *,
    mode: str | None = None,
    size: int | str | None = None,
    force: bool = False,
) -> Path:
    """Writes the agent as one Python file, made from the same source that `load_agent` runs."""
    path = writable(out, ".py")
    if path.exists() and not force and not path.read_bytes().startswith(HEADER.strip().encode()):
        raise InputError(f"{path} exists, and is not an earlier export. Choose another --out, or pass --force.")
    kind, arguments = _recipe(player, mode, size)
    listed = "".join(f"    {argument!r},\n" for argument in arguments)
    ending = f"_player = {kind.__name__}(\n{listed})\nact, reset = _player.act, _player.reset\n"
    # Kaggle takes the last callable that a file defines, and passes as many arguments as it names.
    if hasattr(kind, "kaggle_convention"):
        ending += "\n\ndef agent(observation, configuration):\n    return _player(observation, configuration)\n"
    with replacing(path) as partial:
        partial.write_text(f"{HEADER}\n{bundle(kind, *_classes_in(arguments))}\n\n\n{ending}", "utf-8")
    return path
