"""Settings times seeds, as one folder of ordinary runs."""

import hashlib
import itertools
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import chdir
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from envs.fixtures import SOLO
from evo import algorithms
from evo.analysis.evaluation import evaluate
from evo.analysis.groups import differing, label_of, text_of
from evo.analysis.table import study_table
from evo.config import Config
from evo.configuring import Setup, Source, set_up
from evo.executors import open_executor, worker_count
from evo.progress import progress_bar
from evo.storage.checkpoint import load_run
from evo.storage.files import FORCE, Claim, shown, writable
from evo.storage.run import Run
from evo.training.launch import check_minutes, resume, train, with_origin_named
from genomes import InputError

MOST_RUNS = 10_000
LONGEST_NAME = 100


@dataclass(frozen=True)
class Trial:
    """One run of a study."""

    path: Path
    source: Source
    settings: dict[str, Any]
    minutes: float | None

    def check_file(self, config: Config) -> None:
        if not self.path.exists():
            return
        run = load_run(self.path, whole=False)
        planned = config.model_copy(update={"seed": self.settings["seed"]})
        differences = differing(run.config, planned)
        if run.generation <= planned.generations:  # a study may be made longer
            differences.pop("generations", None)
        for key, (stored, wanted) in differences.items():
            raise InputError(
                f"{shown(self.path)} has {key} = {text_of(stored)}, and this study {text_of(wanted)}. "
                f"Choose another folder, or {FORCE}."
            )

    def finish(self, **resources: Any) -> dict[str, Any]:
        """Trains it as far as it still has to go. Returns its champion's figures on fresh games."""
        setup, options = set_up(self.source, with_origin_named(self.settings)), {"progress": False, **resources}
        run = self._resumed(setup, options) if self.path.exists() else None
        if run is None:
            run = train(self.source, settings=self.settings, out=self.path, minutes=self.minutes, force=True, **options)
        if setup.play.opponents is SOLO:
            return {"metrics": [[metric.name, metric.kind] for metric in run.metrics], **run.test}
        # Each run's own test was against its own league, so they could not be compared.
        return evaluate(run, games=run.config.test_games, seed=run.config.seed, workers=resources.get("workers"))

    def _resumed(self, setup: Setup, options: dict[str, Any]) -> Run | None:
        """None if it must start again."""
        run, total = load_run(self.path, whole=False), setup.config.generations
        run.code.objects |= setup.code.objects
        minutes_left = None if self.minutes is None else self.minutes - run.seconds / 60
        is_out_of_time = minutes_left is not None and minutes_left <= 0
        if run.test and (run.generation == total or is_out_of_time):
            return run
        if not algorithms.can_resume(algorithms.find(run.config.algorithm.name, setup.code)):
            return None
        minutes_left = 1e-9 if is_out_of_time else minutes_left  # it was stopped just before its fresh games
        target = {"target": run.config.target}  # said again, or a run that has reached it would drop it
        return resume(run, generations=total, settings=target, minutes=minutes_left, **options)


def study(
    source: Source,
    *,
    out: str | os.PathLike[str] | None = None,
    vary: Mapping[str, Sequence[Any]] | None = None,
    seeds: int = 5,
    seed: int = 0,
    generations: int | None = None,
    population: int | None = None,
    settings: Mapping[str, Any] | None = None,
    minutes: float | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    force: bool = False,
    progress: bool = True,
) -> dict[str, Any]:
    """Trains every combination of settings on several seeds. Given again, it goes on from where it stopped.

    The arguments not listed here are those of `train`, and hold for each run.

    Args:
        out: The folder for the runs, which `evo.plot` charts. By default checkpoints/NAME-study.
        vary: For each setting, by dotted name, its values: `{"algorithm.name": ["cma", "es"]}`.
        seeds: How many for each combination, counted from `seed`.
        workers: How many runs train at once. By default one for each core.
        force: Trains every run afresh.

    Returns:
        `"groups"`: for each its `"settings"`, its number of `"runs"`, and the keys of `evaluate`, with intervals across
        the seeds. `"differences"`: for each pair of groups and each objective, whether it `"is_real"`.

    Raises:
        InputError: As `train` does, before anything is trained; and if the folder has a run with other settings.
    """
    check_minutes(minutes)
    here, shortcuts = Path.cwd(), {"generations": generations, "population": population}
    shared = dict(settings or {}) | {key: value for key, value in shortcuts.items() if value is not None}
    groups = _combinations(vary or {}, shared, seeds)
    with chdir(here):  # comes back here, wherever the user's code goes
        setups = [set_up(source, with_origin_named(shared | group | {"seed": seed})) for group in groups]
    folder = here / (Path("checkpoints", f"{setups[0].name}-study") if out is None else Path(out).expanduser())
    tables = [setup.config.flat() for setup in setups]  # as they are stored: a class has its name there
    names = [{key: table.get(key, group[key]) for key in group} for group, table in zip(groups, tables, strict=True)]
    _refuse_twins(names, setups)
    trials = [
        Trial(folder / f"{_file_name(name)}seed={each}.h5", source, shared | group | {"seed": each}, minutes)
        for each in range(seed, seed + seeds)  # seed by seed, so that a study that is cut short has every group
        for group, name in zip(groups, names, strict=True)
    ]
    writable(trials[0].path)
    for trial, setup in zip(trials, itertools.cycle(setups)):
        if force:
            _discard(trial.path)
        else:
            trial.check_file(setup.config)
    figures = _finish_all(trials, workers, scheduler, progress)
    objectives = [list(setup.play.for_testing().objectives) for setup in setups]
    table = study_table(names, [figures[place :: len(groups)] for place in range(len(groups))], objectives)
    return {"folder": shown(folder), **table}


def _combinations(vary: Mapping[str, Sequence[Any]], shared: Mapping[str, Any], seeds: int) -> list[dict[str, Any]]:
    keys, runs = [key.strip().lower() if key.count(".") < 2 else key for key in vary], seeds
    if "seed" in (*keys, *shared):
        raise InputError("A study varies the seed itself. Use --seeds, and --seed for the first.")
    for key, values in zip(keys, vary.values(), strict=True):
        if isinstance(values, str) or not (hasattr(values, "__len__") and len(values)):
            raise InputError(f"Give the values of {key} as a list; got {values!r}.")
        if key in map(str.lower, shared) or keys.count(key) > 1:
            raise InputError(f"The setting {key} is given twice. Vary it once, or set it.")
        runs *= len(values)
    if not 1 <= runs <= MOST_RUNS:
        raise InputError(f"A study has 1 to {MOST_RUNS:,} runs; these settings and --seeds make {runs:,}.")
    return [dict(zip(keys, values, strict=True)) for values in itertools.product(*vary.values())]


def _refuse_twins(names: Sequence[Mapping[str, Any]], setups: Sequence[Setup]) -> None:
    seen = set()
    for name, setup in zip(names, setups, strict=True):
        if (config := text_of(setup.config.tables())) in seen:
            raise InputError(f"Two groups have the same settings ({label_of(name)}). Give each value once.")
        seen.add(config)


def _file_name(settings: Mapping[str, Any]) -> str:
    """The settings, as far as any system's file names can hold them."""
    text = "".join(f"{key}={text_of(value)}," for key, value in settings.items())
    safe = re.sub(r"[^a-z0-9_.,=+-]+", "_", text.lower())[:LONGEST_NAME]
    return text if safe == text else f"{safe}{hashlib.sha256(text.encode()).hexdigest()[:6]},"


def _discard(path: Path) -> None:
    with Claim(path, may_exist=True):
        path.unlink(missing_ok=True)


def _finish_all(trials: Sequence[Trial], workers: int | None, scheduler: Any, progress: bool) -> list[dict[str, Any]]:
    """A run on each core is quickest. With fewer runs than cores, or a cluster, they take turns with all of it."""
    cores = worker_count(workers)
    if scheduler is not None or cores == 1 or len(trials) < cores:
        figures: list[dict[str, Any]] = []
        with progress_bar("starting", shown=progress) as show:
            for trial in trials:
                show(len(figures) / len(trials), partial(str, trial.path.stem))
                figures.append(trial.finish(workers=workers, scheduler=scheduler))
        return figures
    with open_executor(False, workers) as executor, progress_bar("starting", shown=progress) as show:

        def poll() -> None:
            executor.poll()
            begun = sum(trial.path.exists() for trial in trials)
            show(max(0, begun - cores) / len(trials), partial("{} of {} runs begun".format, begun, len(trials)))

        return executor.pool.map(partial(_finish_one, trials), [(place,) for place in range(len(trials))], poll)


def _finish_one(trials: Sequence[Trial], place: int) -> dict[str, Any]:
    return trials[place].finish(workers=1, backend="threads")
