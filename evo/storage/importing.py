"""Turns weights from elsewhere into a checkpoint."""

import os
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from numpy.typing import ArrayLike

from envs.registry import JSON_WEIGHTS
from evo.configuring import Source
from evo.players import read_genome, run_like
from evo.storage import checkpoint
from evo.storage.files import Claim
from evo.storage.run import Run
from genomes import InputError


def import_weights(
    weights: str | os.PathLike[str] | ArrayLike,
    *,
    out: str | os.PathLike[str],
    like: Source | None = None,
    mode: str | None = None,
    force: bool = False,
) -> Run:
    """Saves a run with no generations yet, whose champion has these weights. `resume` trains from them.

    Args:
        weights: A flat array or a `.npy` file, with `like`; or a JSON file in the Snake article's form, with `mode`.
        out: The checkpoint to write.
        like: What gives the game and the networks: a Run, a checkpoint, or anything that `train` takes.
        mode: "simple" or "classic".
        force: Overwrites an existing run.

    Raises:
        InputError: If the weights cannot be read, do not fit the networks, or are not finite.
    """
    path = Path(out).expanduser().absolute()
    if (like is None) == (mode is None):
        raise InputError("Say what the weights play: --like for an array, or --mode for the article's JSON.")
    if like is not None:
        run = run_like(like)
        genome = read_genome(weights, run.networks)
    else:
        reader = import_module(JSON_WEIGHTS)
        run = run_like(reader.preset_for(mode))
        genome = reader.read_weights(Path(weights).expanduser(), run.networks)  # type: ignore[arg-type]
    run = replace(run, path=path, champion=genome, population={"genomes": genome[None]}, state={"origin": genome})
    with Claim(path, may_exist=force):
        checkpoint.save(run)
    return run
