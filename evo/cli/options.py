"""The arguments and options that commands share."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

RunFile = Annotated[Path, Argument(metavar="RUN.h5", help="A checkpoint.")]
Player = Annotated[str, Argument(metavar="PLAYER", help="A checkpoint, a name from `evo list`, or a Kaggle main.py.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Force = Annotated[bool, Option("--force", help="Overwrite the file if it exists.")]
Minutes = Annotated[float | None, Option(help="Stop after this long, if the generations last that long.")]
Workers = Annotated[int | None, Option(help="Threads or processes. Default: every core.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Evaluate on this Dask cluster.")]
Games = Annotated[int | None, Option(help="Games per player. Default: 1,000, or fewer where games are slow.")]
Seed = Annotated[int, Option(help="Chooses the games.")]
Mode = Annotated[str | None, Option(metavar="simple|classic", help="Snake. Default: as trained, or classic.")]
Size = Annotated[str | None, Option(metavar="N|RxC", help="Snake's board. Default: as trained, or 10.")]
Opponent = Annotated[str | None, Option(metavar="PLAYER", help="Maze Crawler. Default: crawl:baseline.")]


def parse_settings(assignments: list[str]) -> dict[str, Any]:
    """`KEY=VALUE` pairs. A value is TOML, or else plain text."""
    from genomes import InputError

    settings = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, such as task.rows=8; got {assignment!r}.")
        try:
            settings[key] = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            settings[key] = text.strip()
    return settings
