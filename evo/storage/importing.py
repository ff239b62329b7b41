"""Turns the article's Snake weights into a checkpoint."""

import os
from pathlib import Path

from envs.snake.article import read_weights
from evo.config import make_config, read_source
from evo.storage import checkpoint
from evo.storage.files import claim
from evo.storage.run import Run
from evo.training.launch import build_task
from genomes.errors import unknown

MODES = ("simple", "classic")


def import_weights(
    weights: str | os.PathLike[str], *, mode: str, out: str | os.PathLike[str], force: bool = False
) -> Run:
    """A run of the article's preset with no generations yet, whose champion has these weights."""
    if mode.lower() not in MODES:
        raise unknown("mode", mode, MODES)
    config = make_config(read_source(f"snake-{mode}"), {})
    task, path = build_task(config), Path(out).expanduser()
    genome = read_weights(Path(weights).expanduser(), task.networks)
    run = Run(path, config, task.networks, dict(task.interface), genome)
    run.population, run.state = {"genomes": genome[None]}, {"origin": genome}
    with claim(path, may_exist=force):
        checkpoint.save(run)
    return run
