"""The code with which this user has trained. It lies in the user's data folder, where no checkpoint can write."""

import hashlib
from contextlib import suppress
from pathlib import Path

import platformdirs

from envs.code.modules import Module


def _entry(name: str, place_or_digest: object) -> Path:
    key = f"{name} {place_or_digest}".encode(errors="replace")
    return platformdirs.user_data_path("evoplay") / "trained" / hashlib.sha256(key).hexdigest()


def remember(name: str, module: Module) -> None:
    """By its place, so that it may be edited, and by its text, so that it may be moved."""
    with suppress(OSError):  # with no ledger, a run's game is found only from the game's own folder
        for entry in (_entry(name, module.file), _entry(name, module.digest)):
            entry.parent.mkdir(parents=True, exist_ok=True)
            entry.write_text(str(module.folder), "utf-8")


def knows(name: str, module: Module) -> bool:
    return _entry(name, module.file).exists() or _entry(name, module.digest).exists()


def remember_opponent(digest: str) -> None:
    with suppress(OSError):
        entry = _entry("opponent", digest)
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.touch()


def knows_opponent(digest: str) -> bool:
    return _entry("opponent", digest).exists()


def last_folder(name: str, digest: str) -> Path | None:
    entry = _entry(name, digest)
    return Path(entry.read_text("utf-8")) if entry.exists() else None
