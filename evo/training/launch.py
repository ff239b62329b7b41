"""Starting and resuming runs."""

import math
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from envs import Task
from envs.plugin import Player
from envs.registry import plugin
from evo.algorithms import stock
from evo.config import Config, make_config, read_source
from evo.executors import open_executor
from evo.players import find_player
from evo.storage.checkpoint import load_run
from evo.storage.files import claim
from evo.storage.run import Run
from evo.training.evolution import Evolution
from evo.training.loop import Callback, Loop
from genomes import InputError

OwnTask = Task | Callable[..., Any]


def train(
    source: str | os.PathLike[str] | OwnTask,
    *,
    out: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    generations: int | None = None,
    population: int | None = None,
    settings: Mapping[str, Any] | None = None,
    minutes: float | None = None,
    workers: int | None = None,
    backend: str | None = None,
    scheduler: Any = None,
    callback: Callback | None = None,
    force: bool = False,
    progress: bool = True,
) -> Run:
    """Evolves a champion for a preset, a TOML file, or a task of your own, and saves the run at `out`.

    `settings` overrides any setting by its dotted name; `algorithm.select`, `.mate` and `.mutate` take stock
    DEAP operators. `callback` gets each generation's figures, and stops the run by returning true.
    `backend` is "threads", "fork" or "spawn"; `scheduler` is a Dask address or client. The run is the same
    on all of them.
    """
    if isinstance(source, str | os.PathLike):
        tables, own, name = read_source(source), None, Path(source).stem
    else:
        from envs.own.task import table_for

        tables, own = {"task": table_for(source)}, source
        name = re.sub(r"\W+", "", tables["task"]["name"].rpartition(":")[2].rpartition(".")[2])
    overrides = {key: stock.describe(value) if callable(value) else value for key, value in (settings or {}).items()}
    shortcuts = {"seed": seed, "generations": generations, "population": population}
    config = make_config(tables, overrides | {key: value for key, value in shortcuts.items() if value is not None})
    path = Path("checkpoints", f"{name}.h5") if out is None else Path(out).expanduser()
    _check_minutes(minutes)
    task = build_task(config, own)
    run = Run(path, config, task.networks, dict(task.interface), np.zeros(0))
    if config.start_from:
        run.state["origin"] = _origin(config, config.start_from, task)
    evolution, log = Evolution(run, task), path.with_suffix(".log")
    with claim(path, may_exist=force), open_executor(task.compiled, workers, backend, scheduler, log) as executor:
        return Loop(evolution, executor, minutes).run(config.generations, callback, progress)


def resume(
    path: str | os.PathLike[str],
    *,
    generations: int | None = None,
    task: OwnTask | None = None,
    minutes: float | None = None,
    workers: int | None = None,
    backend: str | None = None,
    scheduler: Any = None,
    callback: Callback | None = None,
    progress: bool = True,
) -> Run:
    """Continues a run exactly, up to `generations` in all. With `minutes` alone, a finished run goes on that long.

    `task` is needed only if the run's task was an object that cannot be imported by name.
    """
    _check_minutes(minutes)
    path = load_run(path, whole=False).path  # a bad file is refused before a lock appears beside it
    with claim(path, may_exist=True):
        run = load_run(path)
        if generations is not None:
            if generations < max(1, run.generation):
                raise InputError(f"{path} has {run.generation} generations already. --generations is the new total.")
            run = replace(run, config=run.config.model_copy(update={"generations": generations}))
        last: float = run.config.generations
        if run.generation >= last and minutes and generations is None:
            last = math.inf
        if run.generation >= last and run.test:
            return run
        if run.generation and not run.population:
            raise InputError(f"{path} holds only a champion. Train from it with --set start_from={path}.")
        live_task = build_task(run.config, task)
        _check_fit(run.player(str(path)), run.config, live_task)
        evolution = Evolution(run, live_task)
        if (generations or minutes) and evolution.reached_target():  # the user asks for more than it
            evolution.drop_target()
        with open_executor(live_task.compiled, workers, backend, scheduler, path.with_suffix(".log")) as executor:
            return Loop(evolution, executor, minutes).run(last, callback, progress)


def build_task(config: Config, own: OwnTask | None = None) -> Task:
    if own is None:
        return plugin(config.game).task(config.task_settings(), config.network)
    from envs.own.task import Settings, make_task

    if config.game != "own":
        raise InputError(f"This run plays {config.game}, so it takes no task of your own.")
    return make_task(Settings.parse(config.task, "task."), config.network, own)


def _check_minutes(minutes: float | None) -> None:
    if minutes is not None and not 0 < minutes < math.inf:
        raise InputError(f"--minutes must be above 0; got {minutes}.")


def _origin(config: Config, source: str, task: Task) -> np.ndarray:
    player = find_player(source)
    if player.script:
        raise InputError(f"{source} is hand-written, so it has no genome to start from. Name a checkpoint.")
    _check_fit(player, config, task)
    return player.genome


def _check_fit(player: Player, config: Config, task: Task) -> None:
    if player.game != config.game:
        raise InputError(f"{player.label} plays {player.game}, and this run plays {config.game}.")
    player.require(task.interface)
    if list(player.networks.items()) != list(task.networks.items()):
        theirs, ours = (", ".join(each.describe() for each in side.networks.values()) for side in (player, task))
        raise InputError(f"{player.label} has the network {theirs}, and this run {ours}. Make [network] match.")
