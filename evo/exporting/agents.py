"""Players as agents: in this process, or as a file of their own."""

import hashlib
import inspect
import os
from functools import partial
from pathlib import Path
from typing import Any

from envs.registry import play_of
from evo.exporting.bundle import bundle
from evo.exporting.own_code import OwnCode
from evo.players import PlayerName, find_player, options_for
from evo.storage.files import FORCE, replacing, shown, writable
from genomes import InputError, Network


def _agent(player: PlayerName, options: dict[str, Any]) -> partial[Any]:
    found = find_player(player)
    return play_of(found.game).agent(found, **options_for(found.game, options))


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


def load_agent(player: PlayerName, **options: Any) -> Any:
    """A player as an object with `act` and `reset`. Of a user's code it imports only Snake's own sensors.

    Args:
        player: A Run, a checkpoint, a name from `evo list`, or what `with_genome` returns.
        options: The game's own conditions, such as Snake's `mode` and `size`.

    Returns:
        An agent in its game's own terms: `act(body, food)` for Snake, `act(body, food, rival)` for its duel,
        `act(observation, configuration)` for Maze Crawler, `act(observation)` for Gymnasium,
        and from inputs to outputs for your own game.

    Raises:
        InputError: If the player cannot be found, or cannot play under these conditions.
    """
    return _agent(player, options)()


def export(player: PlayerName, out: str | os.PathLike[str], *, force: bool = False, **options: Any) -> Path:
    """Writes the agent of `load_agent` as one Python file that needs only NumPy, made from the same source.

    Args:
        out: The .py file. It defines `act` and `reset`, and for Maze Crawler also Kaggle's `agent`.
        force: Overwrites any file there. Without it, only an export that nobody has edited is overwritten.

    Raises:
        InputError: As `load_agent` does, and if the file cannot be written.
    """
    path = writable(out, ".py")
    if path.exists() and not force and not _is_untouched_export(path):
        raise InputError(
            f"{shown(path)} exists, and is not an earlier export, or has been edited. Choose another path, or {FORCE}."
        )
    agent = _agent(player, options)
    agent()  # one that cannot play is refused here, and not in its file
    source = _source(agent)
    with replacing(path) as draft:
        draft.write_text(f"{_header(source)}\n{source}", "utf-8")
    return Path(out).expanduser()


def _source(agent: partial[Any]) -> str:
    kind: Any = agent.func
    own = OwnCode()
    arguments = [own.expression(each, []) if inspect.isfunction(each) else repr(each) for each in agent.args]
    listed = "".join(f"    {argument},\n" for argument in arguments)
    ending = f"_player = {kind.__name__}(\n{listed})\nact, reset = _player.act, _player.reset\n"
    # Kaggle takes the last callable that a file defines, and passes as many arguments as it names.
    if hasattr(kind, "kaggle_convention"):
        ending += "\n\ndef agent(observation, configuration):\n    return _player(observation, configuration)\n"
    return "\n" + "\n\n\n".join([bundle(kind, *_classes_in(agent.args), *own.ours), *own.definitions, ending])


def _header(source: str) -> str:
    digest = hashlib.sha256(source.encode()).hexdigest()[:16]
    return f'"""An agent exported by evoplay. It needs at most NumPy. Checksum as exported: {digest}."""'


def _is_untouched_export(path: Path) -> bool:
    header, _, source = path.read_text("utf-8-sig", errors="replace").partition("\n")
    return header == _header(source)
