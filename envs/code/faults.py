"""Says where a user's code went wrong."""

import linecache
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from genomes import InputError

ROOT = Path(__file__).parents[2]
OURS = [ROOT / "genomes", *(ROOT / "envs" / folder for folder in ("code", "drawing", "game", "snake"))]


def quote(function: Any, line: int) -> str:
    file = function.__code__.co_filename
    return f"  {file}, line {line}: {linecache.getline(file, line).strip()}".rstrip(": ")


@contextmanager
def placed(name: str, seed: int) -> Iterator[None]:
    """Says of any error in which game it came, and on which of the user's lines."""
    try:
        yield
    except Exception as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if _is_users(Path(each.filename))]
        place = f"\n  {frames[-1].filename}, line {frames[-1].lineno}: {frames[-1].line}".rstrip(": ") if frames else ""
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"{name} went wrong on seed {seed}. {cause}{place}") from error


def _is_users(file: Path) -> bool:
    is_library = file.name == "contextlib.py" or bool({"numpy", "numba", "PIL"} & set(file.parts))
    return not (is_library or any(file.is_relative_to(folder) for folder in OURS))
