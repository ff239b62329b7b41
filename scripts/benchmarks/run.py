"""Times the product beside its peers, in one run, and fails if a ratio misses its goal. Use a quiet machine.

Usage: python scripts/benchmarks/run.py [snake|games|breeding|networks|crawl|workers|commands]...
"""

import contextlib
import importlib
import sys
import tempfile

from timing import misses

SECTIONS = ("snake", "games", "breeding", "networks", "crawl", "workers", "commands")

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(SECTIONS):
        sys.exit(__doc__)
    for section in sys.argv[1:] or SECTIONS:
        print(section, flush=True)
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            importlib.import_module(section).measure()
    sys.exit(f"Missed: {'; '.join(misses)}" if misses else 0)
