"""Where compiled code is kept. numba alone would miss a change in another file than the function's own."""

import hashlib
import re
import sys
from functools import cache
from pathlib import Path

import numba
import platformdirs

GENOMES = Path(__file__).parents[1]
IMPORT = re.compile(rb"^(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)


def cache_folder(fingerprint: str) -> Path:
    return Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("evoplay"), fingerprint)


@cache
def _source(module: str) -> bytes:
    """That of our modules and the user's. A library's is left out: numba keys on its own version."""
    file = Path(getattr(sys.modules.get(module), "__file__", None) or "")
    top = module.partition(".")[0]
    is_library = top in sys.stdlib_module_names or ("site-packages" in file.parts and top not in ("envs", "evo"))
    return b"" if is_library or file.suffix != ".py" or not file.is_file() else file.read_bytes()


@cache
def _imports(module: str) -> set[str]:
    found = set()
    for package, names, plain in IMPORT.findall(_source(module)):
        found |= {package or plain, *(package + b"." + name for name in re.findall(rb"\w+", names))}
    return {name for name in map(bytes.decode, found) if name in sys.modules and not name.startswith("genomes")}


@cache
def _genomes_source() -> bytes:
    """Any kernel may be handed any kind of network, so all of them count."""
    return b"".join(path.read_bytes() for path in sorted(GENOMES.rglob("*.py")))


@cache
def fingerprint(module: str) -> str:
    """A hash of all the source that a module's compiled code can reach."""
    reached = [module]
    for name in reached:
        reached += _imports(name) - set(reached)
    sources = (_source(name) for name in sorted(reached))
    checks = b"bounds" if numba.config.BOUNDSCHECK else b""  # numba would not tell the two kinds of code apart
    return hashlib.sha256(b"".join([_genomes_source(), checks, *sources])).hexdigest()[:16]
