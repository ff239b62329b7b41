"""The Algorithm contract, and the kinds of setting that algorithms share."""

from collections.abc import Callable, Mapping
from functools import partial
from pkgutil import resolve_name
from typing import Annotated, Any, Protocol

import numpy as np
from pydantic import Field, model_validator

from envs.code import OPERATOR, Code
from envs.settings import OpenTable
from evo.algorithms.results import Results
from genomes import InputError
from genomes.layers import checked

Share = Annotated[float, Field(ge=0, le=1)]
Size = Annotated[float, Field(gt=0, le=1e12)]
State = Mapping[str, np.ndarray]


def stored(state: State, name: str, shape: tuple[int, ...]) -> np.ndarray:
    """One array of an algorithm's state, as a checkpoint gives it back."""
    return checked(f"This run's state is damaged: its {name}", state.get(name, ()), shape)


class Algorithm(Protocol):
    """A class that proposes genomes, and learns from their results. It inherits nothing.

    It is made as `Algorithm(population, genes, **settings)`: the further arguments of `__init__` are its
    `[algorithm]` settings, checked by their annotations or their defaults. One named `network` gets the network.

    Only `ask` and `tell` are required. These members are used if it has them:

    - `state()`, a dict of arrays, and `restore(state)`: a run then resumes exactly.
    - `recall(genomes, results)`: on a resume, gets the last generation back, best first.
      After `resume --set`, that may have another size; and a number in the state that has the name of a changed
      setting has its new value.
    - `start_from(genome)`: called before the first `ask` of a run with that setting.
    - `contenders()`: genomes outside the population that deserve validation games, such as a mean.
    - `figures()`: a dict of numbers for the history and the chart.
    - `notes()`: sentences for the run's report.
    - `elite_count`: how many of a generation's best the chart's "elites" are. A fifth by default.
    - `team`: rows that a race keeps together, such as 2 for mirrored pairs.
    - `rows_kept`: how many of the last generation's best a checkpoint holds. All by default.
    - `network_kind`: the only kind of network that it can breed.
    - `numbers_held(population, genes)` and `warning(population, genes)`, static: asked before it is made.
    - `unused(settings, has_origin)`, static: the settings that the others leave with no effect, and why.
    """

    def ask(self, rng: np.random.Generator) -> np.ndarray:
        """The next generation, of shape (population, genes). All its randomness comes from `rng`."""

    def tell(self, genomes: np.ndarray, results: Results) -> None:
        """Learns how the genomes that `ask` gave have played."""


class Operator(OpenTable):
    """A function in DEAP's convention: one of `deap.tools` by name, or `module:name`. Other keys are its arguments."""

    name: str

    @model_validator(mode="before")
    @classmethod
    def _may_be_a_name_alone(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    @staticmethod
    def describe(operator: Callable[..., Any], code: Code) -> dict[str, Any]:
        """`partial(tools.cxBlend, alpha=0.5)` as a setting."""
        function, arguments = operator, {}
        if isinstance(operator, partial):
            if operator.args:
                raise InputError(f"Give an operator's arguments by keyword, so that a run can record them: {operator}")
            function, arguments = operator.func, operator.keywords
        is_stock = getattr(function, "__module__", "").startswith("deap.tools")
        return {"name": function.__name__ if is_stock else code.name_of(function), **arguments}

    def load(self, code: Code) -> partial[Any]:
        if ":" in self.name:
            return partial(code.load(self.name, OPERATOR), **self.others)
        return partial(resolve_name("evo.algorithms.individuals:stock_operator")(self.name), **self.others)
