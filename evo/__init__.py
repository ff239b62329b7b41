"""Evolve small neural policies for games, say truthfully how good they are, and hand back an agent."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from envs import Task, check_task
    from evo.analysis.evaluation import compare, evaluate
    from evo.exporting.agents import export, load_agent
    from evo.pictures.charts import plot
    from evo.pictures.watching import watch
    from evo.storage.checkpoint import load_run
    from evo.storage.importing import import_weights
    from evo.storage.run import Run
    from evo.training.launch import resume, train
    from genomes import InputError, Network

__all__ = [
    "InputError",
    "Network",
    "Run",
    "Task",
    "check_task",
    "compare",
    "evaluate",
    "export",
    "import_weights",
    "load_agent",
    "load_run",
    "plot",
    "resume",
    "train",
    "watch",
]

_MODULES = {
    "envs": ("Task", "check_task"),
    "evo.exporting.agents": ("export", "load_agent"),
    "evo.pictures.charts": ("plot",),
    "evo.storage.checkpoint": ("load_run",),
    "evo.analysis.evaluation": ("compare", "evaluate"),
    "evo.storage.importing": ("import_weights",),
    "evo.training.launch": ("resume", "train"),
    "evo.storage.run": ("Run",),
    "evo.pictures.watching": ("watch",),
    "genomes": ("InputError", "Network"),
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `evo --help` does not wait for numba."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'evo' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
