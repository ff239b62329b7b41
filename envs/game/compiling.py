"""Turns a game's class into one compiled function, which plays one phase of a move in every lane."""

import functools
import inspect
import math
import re
from types import FunctionType
from typing import Any

from numba import types
from numba.extending import register_jitable

from envs.code.compiling import Pipeline, Program
from envs.code.freezing import names_in
from envs.game.schema import Schema
from envs.game.state import Lane, Layout, lane_getter, lane_type
from genomes import InputError
from genomes.jit.internals import MAY_ALLOCATE, OPTIONS

RESET, OBSERVE, STEP, FIRST_BOT = range(4)
WAY_OUT = (
    "Write it with numbers, arrays and loops; or put `compiled = False` in the class, to run it as Python, slowly."
)
MISSING = re.compile(r"(?:Unknown attribute '|Cannot resolve setattr: \(Program_\w+\)\.)(\w+)(?:' of type Program_| =)")


_in_entry = register_jitable(forceinline=True, **OPTIONS | MAY_ALLOCATE)


@_in_entry
def _observe(game: Any) -> None:
    inputs = game._inputs
    for index in range(len(inputs)):
        inputs[index] = math.nan  # so that one left unset is noticed
    game.observe(inputs)
    for index in range(len(inputs)):
        game._poison += 0.0 * inputs[index]


@_in_entry
def _step(game: Any) -> bool:
    """Returns whether it has ended."""
    outputs = game._outputs
    for index in range(len(outputs)):
        game._poison += 0.0 * outputs[index]
    game.step(outputs)
    game._moves += 1
    game._is_moving = not (game.done | (game._moves >= game._last_step))
    return not game._is_moving


def _entry(address: int, phase: int, lanes: int) -> int:
    """Returns how many games have ended. Each game gets a copy, with its own globals."""
    if phase == RESET:
        game_at(address, lanes).reset()  # that one lane
        return 0
    ended, are_all_moving = 0, True
    for lane in range(lanes):  # a count known only at run time, or the loops are unrolled and not vectorised
        are_all_moving &= game_at(address, lane)._is_moving
    # With no condition a loop needs no masked stores, which AMD's processors are slow at.
    if phase == OBSERVE and are_all_moving:
        for lane in range(lanes):
            _observe(game_at(address, lane))
    elif phase == STEP and are_all_moving:
        for lane in range(lanes):
            ended += _step(game_at(address, lane))
    elif phase == OBSERVE:
        for lane in range(lanes):
            if game_at(address, lane)._is_moving:
                _observe(game_at(address, lane))
    elif phase == STEP:
        for lane in range(lanes):
            if game_at(address, lane)._is_moving:
                ended += _step(game_at(address, lane))
    else:
        for lane in range(lanes):
            game = game_at(address, lane)
            if game._is_moving:
                game._outputs[:] = 0.0
                play_bot(game, phase - FIRST_BOT)
    return ended


game_at: Any = None
play_bot: Any = None


def _no_bot(game: Any, number: int) -> None:
    """Ends the chain of `_bot_or`."""


def _bot_or(method: Any, otherwise: Any) -> FunctionType:
    def play(game: Any, number: int) -> None:
        if number == 0:
            method(game, game._outputs)
        else:
            otherwise(game, number - 1)

    return play  # type: ignore[return-value]


class _Pipeline(Pipeline):
    way_out = WAY_OUT

    @staticmethod
    def check_assignment(owner: Any, name: str, value: Any) -> str | None:
        if not isinstance(owner, Lane):
            return None
        if name not in owner.layout.fields:
            return f"self.{name} is a constant of the class. To make it a field, give it a type: `{name}: float`."
        field, _ = owner.layout.fields[name]
        return field.truncation if field.kind is int and isinstance(value, types.Float) else None

    @classmethod
    def refusal(cls, function: FunctionType, line: int, reason: str) -> Exception:
        if missing := MISSING.search(reason):
            reason = f"self.{missing[1]} is not a field. Declare it in the class, as in `{missing[1]}: float`."
        elif "super" in function.__code__.co_names:
            reason = "numba has no super(). Name the base class, as in `Base.step(self, outputs)`."
        return super().refusal(function, line, reason)


class GameProgram(Program):
    pipeline = _Pipeline

    def __init__(self, schema: Schema) -> None:
        _require_compilable(schema)
        super().__init__()
        self.layout, freezer = Layout(schema), self.freezer
        freezer.note(self.layout.fields)
        self._members: dict[str, Any] = {}
        wanted = ["reset", "observe", "step", *schema.bots.values()]
        for name in wanted:  # which grows, by all that the code so far could mean by `self.name`
            if name not in self.layout.fields and hasattr(schema.kind, name):
                freezer.note(name)
                self._members[name] = self._freeze(inspect.getattr_static(schema.kind, name))
                wanted += sorted({each for function in freezer.functions for each in names_in(function)} - {*wanted})
        chain: Any = _no_bot
        for name in reversed(schema.bots.values()):
            chain = _bot_or(getattr(schema.kind, name), chain)
        self._play_bot = freezer.freeze(chain, [])

    def _freeze(self, member: Any) -> Any:
        if isinstance(member, property):
            return property(self.freezer.freeze(member.fget, []).py_func)
        frozen = self.freezer.freeze(member, [])
        return functools.partial(frozen.py_func) if inspect.isfunction(member) else frozen

    def entry(self, name: str) -> tuple[Any, dict[str, Any]]:
        lane = lane_type(name, self.layout, self._members, self.options)
        return _entry, {"game_at": lane_getter(lane), "play_bot": self._play_bot}


def _require_compilable(schema: Schema) -> None:
    for name, hint in schema.oddities.items():
        raise InputError(
            f"{schema.name}.{name} is declared {getattr(hint, '__name__', hint)}. A field is a float, an int, a bool, "
            f"an evo.array or an evo.Metric. {WAY_OUT}"
        )
    if schema.has_own_init:
        raise InputError(f"{schema.name}.__init__ cannot be compiled. Declare fields, and set them in reset. {WAY_OUT}")
    for name, parameter in (
        ("reset", ""),
        ("observe", ", inputs"),
        ("step", ", outputs"),
        *((bot, ", outputs") for bot in schema.bots.values()),
    ):
        try:
            inspect.signature(getattr(schema.kind, name)).bind(*range(1 + bool(parameter)))
        except TypeError:
            raise InputError(f"{schema.name}.{name} must be a method of (self{parameter}).") from None
