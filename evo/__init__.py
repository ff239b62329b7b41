"""Evolve small neural policies for games, say truthfully how good they are, and hand back an agent."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from envs.drawing.sketch import Canvas as Canvas
    from envs.game.base import Game as Game
    from envs.game.base import bot as bot
    from envs.metrics import Metric as Metric
    from envs.own.play import check_task as check_task
    from envs.own.task import Task as Task
    from evo import math as math
    from evo.algorithms import Algorithm as Algorithm
    from evo.algorithms import Results as Results
    from evo.analysis.evaluation import compare as compare
    from evo.analysis.evaluation import evaluate as evaluate
    from evo.analysis.weaknesses import weaknesses as weaknesses
    from evo.episodes import inspect_episode as inspect_episode
    from evo.exporting.agents import export as export
    from evo.exporting.agents import load_agent as load_agent
    from evo.pictures.charts import chart as chart
    from evo.pictures.charts import plot as plot
    from evo.pictures.diagrams import draw as draw
    from evo.pictures.watching import watch as watch
    from evo.players import with_genome as with_genome
    from evo.storage.checkpoint import load_run as load_run
    from evo.storage.importing import import_weights as import_weights
    from evo.storage.run import Run as Run
    from evo.training.launch import resume as resume
    from evo.training.launch import train as train
    from evo.training.study import study as study
    from genomes import InputError as InputError
    from genomes import Network as Network
    from genomes.jit import array as array

_MODULES = {
    "envs.game.base": ("Game", "bot"),
    "envs.metrics": ("Metric",),
    "envs.drawing.sketch": ("Canvas",),
    "envs.own.play": ("check_task",),
    "envs.own.task": ("Task",),
    "evo.algorithms": ("Algorithm", "Results"),
    "evo.analysis.evaluation": ("compare", "evaluate"),
    "evo.analysis.weaknesses": ("weaknesses",),
    "evo.episodes": ("inspect_episode",),
    "evo.exporting.agents": ("export", "load_agent"),
    "evo.pictures.charts": ("chart", "plot"),
    "evo.pictures.diagrams": ("draw",),
    "evo.pictures.watching": ("watch",),
    "evo.players": ("with_genome",),
    "evo.storage.checkpoint": ("load_run",),
    "evo.storage.importing": ("import_weights",),
    "evo.storage.run": ("Run",),
    "evo.training.launch": ("resume", "train"),
    "evo.training.study": ("study",),
    "genomes": ("InputError", "Network"),
    "genomes.jit": ("array",),
}

__all__ = sorted(name for names in _MODULES.values() for name in names)


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `evo --help` does not wait for numba."""
    if name == "math":
        return import_module("evo.math")
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'evo' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
