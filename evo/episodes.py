"""Recorded games, which `watch` and `inspect` take in place of a player or a run."""

import os
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from envs.registry import EPISODES


def is_episode(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(".json")


def open_episode(path: Any) -> Any:
    return resolve_name(EPISODES)(Path(path).expanduser())


def inspect_episode(path: str | os.PathLike[str]) -> dict[str, Any]:
    """How an episode from Kaggle ended, with the diagnostics of both sides.

    Returns:
        Its `"turns"`, its `"ending"`, the `"winner"`'s seat or None, and `"players"`: for each its name, its first
        `"fault"` if any, how it stood `"at the end"`, and its `"diagnostics"`.

    Raises:
        InputError: If the file is not a whole episode.
    """
    return open_episode(path).summary()
