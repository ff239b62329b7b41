"""What a game's class declares, checked: its fields, its settings, its bots and its objectives."""

import inspect
import math
from collections.abc import Mapping
from numbers import Integral
from typing import Annotated, Any, ClassVar, NamedTuple, get_origin

import numpy as np
from pydantic import Field as Rule
from pydantic import create_model

from envs.metrics import Metric
from envs.settings import Table
from genomes.errors import InputError, unknown
from genomes.jit import ArrayField

LONGEST_GAME = 100_000  # steps, where the class sets no max_steps
MOST_NUMBERS = 1 << 20  # in one game's state
OPTIONS = ("max_steps", "compiled", "rank_by", "choose_by")  # class attributes that are settings too
TAKEN = ("name", "arguments", "importable", "inputs", "outputs", "seats", "seed", *OPTIONS)
SCALARS = (float, int, bool)

Whole = Annotated[int, Rule(ge=-(2**63), lt=2**63)]
Objectives = str | dict[str, float]


class Field(NamedTuple):
    name: str
    kind: type
    shape: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def truncation(self) -> str:
        return f"self.{self.name} is an int, and is given a float. Declare it a float, or use int() or //."


class Options(Table):
    max_steps: Annotated[int, Rule(ge=1, le=10**12)] | None
    compiled: bool
    rank_by: Objectives
    choose_by: Objectives


class Schema:
    """A class, with the settings that it is played under."""

    def __init__(self, kind: Any, given: Mapping[str, Any]) -> None:
        self.kind, self.name, self.given = kind, kind.__name__, dict(given)
        self.inputs, self.outputs, self.seats = _count(kind, "inputs"), _count(kind, "outputs"), _count(kind, "seats")
        if self.seats > 2:
            raise InputError(f"A game has 1 or 2 seats; {self.name} has {self.seats}.")
        base = next(each for each in kind.__mro__ if "_play_at_random" in vars(each))
        for method in ("observe", "step"):
            if getattr(kind, method) is getattr(base, method):
                raise InputError(f"{self.name} needs the methods observe(self, inputs) and step(self, outputs).")
        self.has_own_init = kind.__init__ is not base.__init__
        declared = _declarations(kind, base)
        self.metrics = [name for name, hint in declared.items() if hint is Metric and name != "score"]
        self.fields = {"score": Field("score", float), "done": Field("done", bool)}
        if self.seats == 2:
            self.fields["turn"] = Field("turn", int)
        self.oddities = {name: hint for name, hint in declared.items() if not _field(name, hint)}
        self.fields |= {
            name: field for name, hint in declared.items() if name not in self.fields and (field := _field(name, hint))
        }
        self._check_fields()
        self.options, self.settings = self._read(given)
        marked = inspect.getmembers_static(kind, lambda member: hasattr(member, "bot_name"))
        self.bots = {method.bot_name.lower(): name for name, method in marked}

    def _check_fields(self) -> None:
        for name, field in self.fields.items():
            if name in TAKEN or inspect.isfunction(getattr(self.kind, name, None)):
                raise InputError(f"{self.name} cannot have a field named {name!r}: that name is taken. Rename it.")
            if field.shape and not isinstance(getattr(self.kind, name, ArrayField(int, ())), ArrayField):
                raise InputError(f"The array {self.name}.{name} cannot have a default. Fill it in reset.")
        if sum(field.size for field in self.fields.values()) > MOST_NUMBERS:
            raise InputError(f"A game's fields hold at most {MOST_NUMBERS:,} numbers; those of {self.name} hold more.")

    def _read(self, given: Mapping[str, Any]) -> tuple[Options, dict[str, Any]]:
        scalars = [field for field in self.fields.values() if not field.shape and hasattr(self.kind, field.name)]
        kinds: dict[str, Any] = {
            f"setting{at}": (Whole if field.kind is int else field.kind, Rule(alias=field.name.lower()))
            for at, field in enumerate(scalars)
        }
        defaults = {name.lower(): getattr(self.kind, name) for name in (*OPTIONS, *(field.name for field in scalars))}
        values = defaults | {name.lower(): value for name, value in given.items()}
        if odd := values.keys() - defaults.keys():
            raise unknown("setting", f"task.{odd.pop()}", [f"task.{name}" for name in defaults])
        options = Options.parse({name: values.pop(name) for name in OPTIONS}, "task.")
        table = create_model("Settings", __base__=Unbounded, **kinds).parse(values, "task.")
        return options, {field.name: value for field, (_, value) in zip(scalars, table, strict=True)}

    @property
    def last_step(self) -> int:
        return self.options.max_steps or LONGEST_GAME

    def endless(self, seed: int) -> InputError:
        return InputError(
            f"{self.name} never ends: on seed {seed}, {self.name}.step has not set self.done in {LONGEST_GAME:,} "
            "steps. Set it there, or give the class a max_steps."
        )

    def fill(self, game: Any, seed: int) -> None:
        """Makes an instance a game before its `reset`."""
        blanks: dict[str, Any] = {
            name: np.zeros(shape, kind) if shape else kind() for name, kind, shape in self.fields.values()
        }
        vars(game).update(blanks | self.settings, max_steps=self.options.max_steps, _schema=self, _seed=seed, _draws=0)

    def new_game(self, seed: int) -> Any:
        game = object.__new__(self.kind)
        self.fill(game, seed)
        if self.has_own_init:  # only where it runs as Python
            game.__init__()
            vars(game).update(self.settings, max_steps=self.options.max_steps, _schema=self, _seed=seed)
        return game


class Unbounded(Table, allow_inf_nan=True):
    """A game's own setting may be an infinity."""


def _count(kind: type, name: str) -> int:
    count = getattr(kind, name, None)
    if not isinstance(count, Integral) or int(count) < 1:
        raise InputError(f"{kind.__name__} needs `{name} = ` a whole number above 0 in its class; got {count!r}.")
    return int(count)


def _declarations(kind: type, base: type) -> dict[str, Any]:
    declared: dict[str, Any] = {}
    for each in reversed([each for each in kind.__mro__ if each not in base.__mro__]):
        declared |= inspect.get_annotations(each, eval_str=True)
        declared |= {name: value for name, value in vars(each).items() if isinstance(value, ArrayField)}
    constants = ("inputs", "outputs", "seats", "input_names", "output_names", *OPTIONS)
    return {
        name: hint
        for name, hint in declared.items()
        if name not in constants and ClassVar not in (hint, get_origin(hint))
    }


def _field(name: str, hint: Any) -> Field | None:
    if not isinstance(hint, ArrayField):
        return Field(name, float) if hint is Metric else Field(name, hint) if hint in SCALARS else None
    if hint.kind not in SCALARS or not hint.shape or not all(isinstance(side, int) and side > 0 for side in hint.shape):
        raise InputError(f"The field {name} needs float, int or bool and whole sides, as in evo.array(int, 3, 3).")
    return Field(name, hint.kind, hint.shape)
