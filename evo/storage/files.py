"""Writing files so that a failure harms nothing."""

import os
import shlex
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import list2cmdline
from tempfile import TemporaryFile
from typing import Self

from filelock import FileLock, Timeout

from genomes import InputError

PATIENCE_SECONDS = 2.0
FORCE = "pass --force (force=True in Python)"


class InUse(InputError):
    """Windows does not replace a file that any program has open."""


def shown(path: Path) -> str:
    """As short as it can be said from the working folder."""
    with suppress(ValueError, OSError):
        return str(path.relative_to(Path.cwd()))
    return str(path)


def quoted(path: str) -> str:
    """As one word of a command in this system's shell."""
    path = f".{os.sep}{path}" if path.startswith("-") else path
    return list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)


def _cannot_write(path: Path, error: OSError) -> InputError:
    reason = error.strerror or error
    return InputError(f"Cannot write {shown(path)}: {reason}. Free some space, or choose another path.")


def writable(out: str | os.PathLike[str], *suffixes: str) -> Path:
    """The absolute path, refused now if it could not be written after the work. Suffixes guard other kinds of file."""
    path = Path(out).expanduser().absolute()
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"The name {shown(path)} must end in {' or '.join(suffixes)}.")
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {shown(path)}: it is a folder. Name a file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise _cannot_write(path, error) from None
    return path


@contextmanager
def replacing(out: str | os.PathLike[str], *suffixes: str) -> Iterator[Path]:
    """A path to write to, which takes the place and the mode of `out` only once it is whole and on the disk."""
    path = writable(out, *suffixes)
    real = path.resolve()
    draft = real.with_name(f".{real.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600 if real.exists() else 0o666)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(real, draft)
        _replace(draft, real)
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    raise InUse(f"Cannot replace {shown(path)}. Close any program that has it open.")


class Claim:
    """The sole right to write a run. The system takes it back when the process dies."""

    def __init__(self, path: Path, *, may_exist: bool) -> None:
        self.path = path
        self._take(may_exist)

    def _take(self, may_exist: bool) -> None:
        real = writable(self.path, ".h5", ".hdf5").resolve()
        lock = FileLock(real.with_name(f".{real.name}.lock"))
        try:
            lock.acquire(timeout=0.5)  # the workers of a killed run take a moment to follow it
        except Timeout:
            raise InputError(
                f"Another process is writing {shown(self.path)}. Wait for it, or choose another path."
            ) from None
        self._lock, self._lock_path = lock, Path(lock.lock_file)
        self._held, self._folder = self._lock_path.stat(), real.parent.stat()
        if real.exists() and not may_exist:
            self.release()
            raise InputError(f"{shown(self.path)} exists. Resume it, choose another path, or {FORCE}.")

    def renew(self) -> None:
        """Claims the path afresh if the lock has left it, as it does when its folder is moved."""
        if not _is_still(self._lock_path, self._held):
            self._lock.release()
            self._take(may_exist=_is_still(self._lock_path.parent, self._folder))

    def release(self) -> None:
        if _is_still(self._lock_path, self._held):
            with suppress(OSError):  # Windows removes it on release instead
                self._lock_path.unlink()
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


def _is_still(path: Path, status: os.stat_result) -> bool:
    return path.exists() and os.path.samestat(path.stat(), status)
