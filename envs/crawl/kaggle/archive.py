"""A `submission.tar.gz`, unpacked as Kaggle unpacks it."""

import atexit
import shutil
import tarfile
import tempfile
import zlib
from pathlib import Path, PureWindowsPath

from genomes import InputError

MOST_BYTES, MOST_FILES = 1 << 30, 10_000


def unpacked(archive: Path) -> Path:
    """Its `main.py`, in a folder that lasts as long as this process."""
    folder = Path(tempfile.mkdtemp(prefix="evoplay-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    try:
        with tarfile.open(archive) as tar:
            _extract(archive, tar, folder)
    except (tarfile.TarError, OSError, EOFError, zlib.error) as error:
        raise InputError(f"{archive} cannot be unpacked as a .tar.gz: {str(error).splitlines()[0]}") from None
    if not (folder / "main.py").is_file():
        deeper = next(folder.rglob("main.py"), None)
        hint = f" It has {deeper.relative_to(folder).as_posix()}: pack it from within that folder." if deeper else ""
        raise InputError(f"{archive} has no main.py at its top, where Kaggle looks for it.{hint}")
    return folder / "main.py"


def _extract(archive: Path, tar: tarfile.TarFile, folder: Path) -> None:
    size = 0
    for count, member in enumerate(tar, 1):
        size += member.size
        if size > MOST_BYTES or count > MOST_FILES:
            raise InputError(f"{archive} holds more than {MOST_BYTES >> 20:,} MB or {MOST_FILES:,} files.")
        name = PureWindowsPath(member.name)  # which knows both kinds of slash
        if name.anchor or ".." in name.parts or not (member.isfile() or member.isdir()):
            raise InputError(f"{archive} holds {member.name!r}, which is a link or lies outside it. Pack plain files.")
        if content := tar.extractfile(member):
            target = folder / member.name
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as file:
                shutil.copyfileobj(content, file)
            target.chmod(0o600 | member.mode & 0o100)
