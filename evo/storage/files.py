"""Writing files so that a failure harms nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from filelock import FileLock, Timeout

from genomes import InputError


def _cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write {path}: {error.strerror or error}. Free some space, or choose another path.")


def _partial(path: Path) -> Path:
    return path.with_name(path.name + ".partial")


def writable(out: str | os.PathLike[str], *suffixes: str) -> Path:
    """Refuses now a path that could not be written after the work. The suffix guards other kinds of file."""
    path = Path(out).expanduser()
    if suffixes and path.suffix.lower() not in suffixes:
        raise InputError(f"The name {path} must end in {' or '.join(suffixes)}.")
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Name a file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise _cannot_write(path, error) from None
    return path


@contextmanager
def replacing(out: str | os.PathLike[str], *suffixes: str) -> Iterator[Path]:
    """A path to write to, which takes the place of `out` only once it is whole and on the disk."""
    path = writable(out, *suffixes)
    partial = _partial(path.resolve())
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path.resolve())
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def claim(path: Path, *, may_exist: bool) -> Iterator[None]:
    """The sole right to write a run. The system takes it back when the process dies."""
    real = writable(path, ".h5", ".hdf5").resolve()
    lock = FileLock(real.with_name(f".{real.name}.lock"))
    try:
        lock.acquire(timeout=0.5)  # the workers of a killed run take a moment to follow it
    except Timeout:
        raise InputError(f"Another process is writing {path}. Wait for it, or choose another path.") from None
    try:
        if real.exists() and not may_exist:
            raise InputError(f"{path} exists. Continue it with `evo resume`, choose another --out, or pass --force.")
        yield
    finally:
        with suppress(OSError):  # Windows removes it on release instead
            Path(lock.lock_file).unlink()
        lock.release()
