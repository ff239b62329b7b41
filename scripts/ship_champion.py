"""Copies a run without what only a resume needs, which leaves its champion, settings and history.

Usage: python scripts/ship_champion.py RUN.h5 checkpoints/champions/GAME-NAME.h5
"""

import sys
from pathlib import Path

import evo
from evo.storage.checkpoint import save
from evo.storage.files import Claim

if __name__ == "__main__":
    run = evo.load_run(sys.argv[1], whole=False)
    run.path = Path(sys.argv[2])
    with Claim(run.path, may_exist=False):
        save(run)
    print(f"Wrote {run.path}: {run.path.stat().st_size // 1024} kB")
