"""Changes a run's settings as it goes on."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from envs.play import Play
from evo.analysis.groups import differing
from evo.config import Config
from evo.configuring import make_config, reconfigured
from evo.storage.run import Run
from genomes import InputError

AFRESH = "Train a new run with it, from this one's champion if you like (start_from)."
FIXED = {  # each with the reason
    "seed": "it has decided the run so far",
    "start_from": "the run has started",
    "network.": "the genomes have their shape",
    "algorithm.name": "one algorithm cannot take over another's state",
    "training.starts": "the starts come first in a run",
    "training.trial": "the starts come first in a run",
}


def changed(run: Run, overrides: Mapping[str, Any]) -> tuple[Run, Play]:
    """The run under its new settings, and its game. The population and the history stay."""
    config, play = reconfigured(run.config, overrides, run.code, partial(_refuse_fixed, run.config))
    before = make_config(run.config.tables(), run.code)  # with the defaults of settings that are newer than the run
    settings = {key: list(values) for key, values in differing(before, config).items() if key != "generations"}
    run = replace(run, config=config)
    if not settings:
        return run, play
    state = dict(run.state)
    for key, (_, value) in settings.items():  # such as CMA-ES's sigma, which is a setting at first, and then state
        name = key.removeprefix("algorithm.")
        if name != key and name in state and not state[name].ndim and isinstance(value, float | int):
            state[name] = np.array(value)
    if any(key.startswith("task.") or key in ("validation.games", "validation.ramp") for key in settings):
        run = with_hall_unmeasured(run)
    change = {"generation": run.generation, "settings": settings}
    return replace(run, state=state, changes=[*run.changes, change], test={}), play


def with_hall_unmeasured(run: Run) -> Run:
    """So that its members are validated again."""
    hall = run.hall_of_fame
    return replace(run, hall_of_fame=hall | {"means": np.full_like(hall["means"], np.nan)}) if hall else run


def _refuse_fixed(config: Config, key: str) -> None:
    of_origin = {f"task.{name}": FIXED["start_from"] for name in config.task_settings().of_origin}
    for name, reason in (FIXED | of_origin).items():
        if key == name or (name.endswith(".") and key.startswith(name)):
            raise InputError(f"The setting {key} cannot change: {reason}. {AFRESH}")
