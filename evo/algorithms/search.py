"""Holds any algorithm to its contract, and gives the defaults for what it leaves out."""

import inspect
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from envs.code import Code
from evo import algorithms
from evo.algorithms.base import Operator, State
from evo.algorithms.results import Results
from evo.config import Config
from genomes import InputError, gene_count
from genomes.layers import checked
from genomes.network import Networks

# A run keeps these itself.
RESERVED = re.compile(r"origin|league(\.(exploiters|losses\..+))?|leader\.(best|population\..+|state\..+)")


@contextmanager
def seeded_globals(rng: np.random.Generator) -> Iterator[None]:
    """For code that draws on the global generators, as DEAP does: seeds them, and gives the user's state back."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    seed = int(rng.integers(2**32))
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


@contextmanager
def blamed_on(culprit: str) -> Iterator[None]:
    """Turns an exception in the user's code into an error that says whose it is, and where."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
        place = f" ({theirs[0].filename}, line {theirs[0].lineno})" if theirs else ""
        raise InputError(f"{culprit} raised {type(error).__name__}: {error}{place}") from error


class Report(NamedTuple):
    """Copied out of an algorithm after each `tell`: the next generation can be abandoned whatever it has changed."""

    state: State
    figures: dict[str, float]
    notes: list[str]


class Search:
    """One start of an algorithm."""

    def __init__(self, config: Config, networks: Networks, code: Code, origin: np.ndarray | None) -> None:
        self.name, self.shape = config.algorithm.name, (config.population, gene_count(networks))
        self.is_built_in = self.name in algorithms.ALGORITHMS
        self._seed = config.seed
        kind = algorithms.find(self.name, code)
        settings = algorithms.settings_table(kind).parse(config.algorithm.others, "algorithm.")
        arguments = {key: value.load(code) if isinstance(value, Operator) else value for key, value in settings}
        if "network" in inspect.signature(kind).parameters:
            arguments["network"] = next(iter(networks.values()))
        self.algorithm = self._guarded(
            "__init__", partial(kind, population=self.shape[0], genes=self.shape[1], **arguments)
        )
        self.elite_count = getattr(self.algorithm, "elite_count", max(1, config.population // 5))
        self.team = getattr(self.algorithm, "team", 1)
        self.rows_kept = getattr(self.algorithm, "rows_kept", sys.maxsize)
        self.can_resume = algorithms.can_resume(kind)
        if origin is not None:
            if not hasattr(kind, "start_from"):
                raise InputError(f"start_from would have no effect: {self.name} has no method start_from(genome).")
            self._call("start_from", origin.copy())

    def _guarded(self, method: str, call: Callable[[], Any]) -> Any:
        if self.is_built_in:
            return call()
        # Each method has its own stream, so that it matters not which others were called, as after a resume.
        rng = np.random.default_rng([self._seed, *method.encode()])
        with seeded_globals(rng), blamed_on(f"The algorithm {self.name}, in {method},"):
            return call()

    def _call(self, method: str, *arguments: Any, default: Any = None) -> Any:
        if not hasattr(self.algorithm, method):
            return default
        return self._guarded(method, partial(getattr(self.algorithm, method), *arguments))

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        if self.is_built_in:
            return self.algorithm.ask(rng)
        self._seed = int(rng.spawn(1)[0].integers(2**63))
        return checked(f"What {self.name}.ask returns", self._call("ask", rng), self.shape)

    def tell(self, genomes: np.ndarray, results: Results) -> Report:
        if not self.is_built_in:  # the run goes on using its own
            genomes, results = genomes.copy(), results.copy()
        self._call("tell", genomes, results)
        return self._report()

    def contenders(self, genomes: np.ndarray, results: Results, count: int) -> np.ndarray:
        """For the title: the algorithm's own, and so many of a generation's best."""
        own = list(self._call("contenders", default=[]))
        rows = [checked(f"Each of {self.name}'s contenders", row, self.shape[1:]) for row in own]
        return np.vstack([*rows, genomes[results.order[:count]]])

    def restore(self, state: State, genomes: np.ndarray, results: Results) -> Report:
        if not self.can_resume:
            raise InputError(
                f"This run cannot be resumed: {self.name} has no state() and restore(state). "
                "Train on from its champion with start_from."
            )
        self._call("restore", {name: array.copy() for name, array in state.items() if not RESERVED.fullmatch(name)})
        self._call("recall", genomes, results)
        return self._report()

    def _report(self) -> Report:
        state, figures = self._arrays_from("state"), self._arrays_from("figures")
        if taken := list(filter(RESERVED.fullmatch, state)):
            raise InputError(f"A run uses the name {taken.pop()!r} itself. Rename it in {self.name}.state.")
        numbers = {name: float(checked(f"{self.name}'s figure {name!r}", value, ())) for name, value in figures.items()}
        return Report(state, numbers, [str(note) for note in self._call("notes", default=[])])

    def _arrays_from(self, method: str) -> dict[str, np.ndarray]:
        values = self._call(method, default={})
        mend = f"{self.name}.{method} must return a dict of numbers or arrays of numbers, by name"
        if not isinstance(values, Mapping):
            raise InputError(f"{mend}; got {values!r:.60}.")
        with blamed_on(f"{mend}. Reading it"):
            arrays = {name: np.array(value) for name, value in values.items()}
        for name, array in arrays.items():
            if not (isinstance(name, str) and name and array.dtype.kind in "biuf"):
                raise InputError(f"{mend}; got {name!r}: {values[name]!r:.60}.")
        return arrays
