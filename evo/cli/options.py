"""The arguments and options that commands share."""

import inspect
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from envs.registry import GAMES

RunFile = Annotated[Path, Argument(metavar="RUN.h5", help="A checkpoint.")]
Player = Annotated[str, Argument(metavar="PLAYER", help="RUN.h5, RUN.h5@50, a name from `evo list`, or a main.py.")]
Source = Annotated[str, Argument(metavar="PRESET|CONFIG.toml|module:Game")]
Assignments = Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Any setting.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Force = Annotated[bool, Option("--force", help="Overwrite the file if it exists.")]
Minutes = Annotated[float | None, Option(help="Stop after this long, if the generations last that long.")]
Workers = Annotated[int | None, Option(help="Threads or processes. Default: every core.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Evaluate on this Dask cluster.")]
Games = Annotated[int | None, Option(help="Games per player. Default: 1,000, or fewer where games are slow.")]
Seed = Annotated[int, Option(help="Chooses the games.")]
Opponent = Annotated[str | None, Option(metavar="PLAYER", help="In a game with two seats. Default: its first bot.")]


def with_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command that takes `**conditions` the options that the registry lists for each game."""
    *own, _ = inspect.signature(command).parameters.values()
    of_games = {
        name: inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[str | None, Option(metavar=option.metavar, help=option.help)],
        )
        for game in GAMES.values()
        for name, option in game.options.items()
    }
    vars(command)["__signature__"] = inspect.Signature([*own, *of_games.values()])
    command.__annotations__ |= {name: parameter.annotation for name, parameter in of_games.items()}
    return command


def parse_settings(assignments: list[str] | None) -> dict[str, Any]:
    """`KEY=VALUE` pairs. A value is TOML, or else plain text."""
    pairs = (_split(each, "--set takes KEY=VALUE, such as task.rows=8") for each in assignments or ())
    return {key: _value(key, text) for key, text in pairs}


def parse_variations(assignments: list[str] | None) -> dict[str, list[Any]]:
    """`KEY=A,B` pairs. A comma within brackets or quotes belongs to its value."""
    variations: dict[str, list[Any]] = {}
    for key, text in (_split(each, "--vary takes KEY=A,B, such as population=50,200") for each in assignments or ()):
        parts, depth = [""], 0
        for token in re.findall(r""""[^"]*"|'[^']*'|.""", text, re.DOTALL):
            depth += (token in ("[", "{")) - (token in ("]", "}"))
            if token == "," and not depth:
                parts.append("")
            else:
                parts[-1] += token
        variations.setdefault(key, []).extend(_value(key, part) for part in parts)
    return variations


def _split(assignment: str, usage: str) -> tuple[str, str]:
    from genomes import InputError

    key, equals, text = assignment.partition("=")
    if not equals:
        raise InputError(f"{usage}; got {assignment!r}.")
    return key, text


def _value(key: str, text: str) -> Any:
    from genomes import InputError

    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return text.strip()
    except RecursionError:
        raise InputError(f"The value of {key} is nested too deeply.") from None
