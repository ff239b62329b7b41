"""Starting and resuming runs."""

import math
import os
from collections.abc import Mapping
from contextlib import chdir
from dataclasses import replace
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any

from envs.game.base import Game
from envs.play import Play
from envs.players import Evolved
from evo.config import flattened
from evo.configuring import Source, set_up
from evo.executors import open_executor
from evo.players import find_player, read_genome
from evo.seeds import breeding_stream
from evo.storage.checkpoint import load_run
from evo.storage.files import Claim, quoted, shown
from evo.storage.run import Run
from evo.training.changes import changed, with_hall_unmeasured
from evo.training.evolution import Evolution
from evo.training.loop import Callback, Loop
from evo.training.opponents import facing_opponents
from genomes import InputError
from genomes.network import Networks


def train(
    source: Source,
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
    """Evolves a champion, and saves the run as it goes.

    Args:
        source: A preset's name, a TOML file, an `evo.Game`, a task function or class, `module:name` for one of
            those, or a Gymnasium environment or a function that makes one.
        out: The checkpoint, ending in .h5. By default checkpoints/NAME.h5.
        seed: Decides the whole run. Like `generations` and `population`, it overrides the setting of that name.
        settings: Overrides by dotted name, such as `{"task.rows": 8}`. `algorithm.name` may be a class;
            `algorithm.select`, `.mate` and `.mutate` functions in DEAP's convention; `start_from` a Run or a genome;
            Snake's `task.sensors` and `task.fitness` functions.
        minutes: Stops after this long, not counting compilation.
        workers: How many threads or processes. By default one for each core.
        backend: "threads", "fork" or "spawn". The run is the same on each.
        scheduler: A Dask address or client, in place of `workers` and `backend`.
        callback: Gets each `Generation`, with its figures and its genomes, and stops the run by returning true.
        force: Overwrites an existing run.
        progress: Shows progress on stderr.

    Returns:
        The finished run, whose `test` holds the champion's figures on fresh games.

    Raises:
        InputError: For a bad setting, a task or an algorithm that breaks its contract, or a file that cannot be
            written. The last finished generation is saved, as it is after any other exception.
    """
    check_minutes(minutes)
    here = Path.cwd()
    shortcuts = {"seed": seed, "generations": generations, "population": population}
    overrides = dict(settings or {}) | {key: value for key, value in shortcuts.items() if value is not None}
    given_origin = overrides.get("start_from")
    with chdir(here):  # comes back here, wherever the user's code goes
        setup = set_up(source, with_origin_named(overrides))
        path = here / (Path("checkpoints", f"{setup.name}.h5") if out is None else Path(out).expanduser())
        run = Run.starting(path, setup.config, setup.code, setup.play)
        if setup.config.start_from:
            with chdir(here):
                run = _starting_from(setup.config.start_from if given_origin is None else given_origin, run)
        elif (origin := setup.play.origin(breeding_stream(setup.config.seed, 0))) is not None:
            run = replace(run, state={"origin": origin})
        with chdir(here):
            play = facing_opponents(setup.play, run, are_given=True)
        evolution, compiled = Evolution(run, play), play.is_compiled(run.player())
        with (
            Claim(path, may_exist=force) as claim,
            open_executor(compiled, workers, backend, scheduler, path.with_suffix(".log")) as executor,
        ):
            return Loop(evolution, executor, claim, minutes).run(run.config.generations, callback, progress)


def resume(
    path: str | os.PathLike[str],
    *,
    generations: int | None = None,
    task: Source | None = None,
    settings: Mapping[str, Any] | None = None,
    minutes: float | None = None,
    workers: int | None = None,
    backend: str | None = None,
    scheduler: Any = None,
    callback: Callback | None = None,
    progress: bool = True,
) -> Run:
    """Continues a run exactly, from where its file stands. The arguments not listed here are those of `train`.

    Args:
        path: A checkpoint, or a Run. A Run is left as it is, and brings the objects that it was trained with.
        generations: The new total. With `minutes` alone, a finished run goes on for that long.
        task: The run's task, if it was an object that cannot be imported by name.
        settings: Changes, by dotted name: to the algorithm's settings, the population, the games, and any task
            setting that the networks still fit. Also any class or function of the run that cannot be imported by name.

    Returns:
        The run as it stands at the end.

    Raises:
        InputError: As `train` does, and if the file is damaged or holds only a champion, or a setting cannot change.
    """
    check_minutes(minutes)
    objects = path.code.objects if isinstance(path, Run) else {}
    path = load_run(path, whole=False).path  # a bad file is refused before a lock appears beside it
    with chdir(Path.cwd()), Claim(path, may_exist=True) as claim:
        run = load_run(path)
        given_again, overrides = _objects_and_changes(run, task, settings or {})
        run.code.objects |= objects | given_again
        generations = overrides.pop("generations", None) if generations is None else generations
        play, changes_before = None, len(run.changes)
        if overrides:
            run, play = changed(run, overrides)
        if generations is not None:
            if not isinstance(generations, Integral) or generations < max(1, run.generation):
                raise InputError(
                    f"{shown(path)} has {run.generation} generations already. --generations is the new total."
                )
            run = _with_settings(run, generations=generations)
        last: float = run.config.generations
        if run.generation >= last and minutes and generations is None:
            last = math.inf
        if run.generation >= last and len(run.changes) > changes_before:
            raise InputError(
                f"{shown(path)} is finished. For a change to take effect, give --generations or --minutes."
            )
        if run.generation >= last and run.test:
            return run
        if run.generation and not run.population:
            setting = quoted(f"start_from={shown(path)}")
            raise InputError(f"{shown(path)} holds only a champion. Train from it with --set {setting}.")
        play = play or run.config.play(run.code)
        _check_fit(run, play)
        names_opponents = "task.opponents" in {key.strip().lower() for key in flattened(overrides)}
        play = facing_opponents(play, run, are_given=names_opponents)
        if names_opponents:  # they may be others under the same names
            run = with_hall_unmeasured(run)
        evolution = Evolution(replace(run, interface=dict(play.interface), can_be_watched=play.can_be_watched), play)
        asks_for_more = (generations or minutes or overrides) and "target" not in overrides
        if asks_for_more and evolution.reached_target():
            evolution = Evolution(_with_settings(evolution.run, target=None), play)
        log = path.with_suffix(".log")
        with open_executor(play.is_compiled(run.player()), workers, backend, scheduler, log) as executor:
            return Loop(evolution, executor, claim, minutes).run(last, callback, progress)


def check_minutes(minutes: float | None) -> None:
    if minutes is not None and not 0 < minutes < math.inf:
        raise InputError(f"--minutes must be above 0; got {minutes}.")


def _with_settings(run: Run, **settings: Any) -> Run:
    return replace(run, config=run.config.model_copy(update=settings))


def _objects_and_changes(
    run: Run, task: Source | None, settings: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """What was given again from Python, under the names that the checkpoint has for it; and the other settings."""
    names = {key: value.get("name") if isinstance(value, dict) else value for key, value in run.config.flat().items()}
    objects, changes = {}, {}
    if task is not None:
        if ":" not in (name := run.config.task.get("make") or run.config.task["name"]):
            raise InputError("This run's task is not an object of your own, so it cannot be given again.")
        objects[name] = type(task) if isinstance(task, Game) else task
    for key, value in settings.items():
        source, name = getattr(value, "func", value), str(names.get(key))  # a partial's arguments are recorded
        is_the_same = "<" in name or name.rstrip("'").endswith(f":{getattr(source, '__qualname__', '')}")
        if callable(value) and ":" in name and (is_the_same or key == "algorithm.name"):
            objects[name] = source
            if isinstance(value, partial):
                changes[key] = {"name": name, **value.keywords}
        else:
            changes[key] = value
    return objects, changes


def with_origin_named(overrides: Mapping[str, Any]) -> dict[str, Any]:
    """A config holds only the name of a Run or a genome that is given as `start_from`."""
    origin = overrides.get("start_from")
    return dict(overrides) | ({} if origin is None else {"start_from": _name_of(origin)})


def _name_of(origin: Any) -> str:
    if isinstance(origin, Evolved):
        return origin.label
    return os.fspath(origin) if isinstance(origin, str | os.PathLike) else "an array"


def _starting_from(origin: Any, run: Run) -> Run:
    is_player = isinstance(origin, str | os.PathLike | Evolved)
    if not is_player or (not isinstance(origin, Evolved) and _name_of(origin).lower().endswith(".npy")):
        return replace(run, state={"origin": read_genome(origin, run.networks)})
    player = find_player(origin)
    if not isinstance(player, Evolved):
        raise InputError(f"{player.label} is hand-written, so it has no genome to start from. Name a checkpoint.")
    if player.game != run.config.game:
        raise InputError(f"{player.label} plays {player.game}, and this run plays {run.config.game}.")
    player.require(run.interface)
    _check_networks(player, run.networks)
    return replace(run, networks=player.networks, state={"origin": player.genome})


def _check_fit(run: Run, play: Play) -> None:
    play.admit(run.player())
    _check_networks(run.player(), play.networks)


def _check_networks(player: Evolved, networks: Networks) -> None:
    """Scaling and precision belong to the player, so they may differ."""

    def shapes(side: Networks) -> list[tuple[str, Any]]:
        return [(name, network.replace(scaling=None, precision=64)) for name, network in side.items()]

    if shapes(player.networks) != shapes(networks):
        theirs, ours = (", ".join(each.describe() for each in side.values()) for side in (player.networks, networks))
        raise InputError(f"{player.label} has the network {theirs}, and this run {ours}. Make the settings match.")
