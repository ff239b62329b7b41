"""Turns a game's class into one compiled function, which plays one phase of a move in every lane."""

import dis
import functools
import inspect
import linecache
import math
import re
import threading
import warnings
from types import FunctionType
from typing import Any

import numba
from numba import types

from envs.game.freezing import Freezer, names_in
from envs.game.schema import Schema
from envs.game.state import Lane, Layout, lane_getter, lane_type
from genomes import InputError
from genomes.jit.cache import cache_folder, fingerprint
from genomes.jit.internals import MAY_ALLOCATE, OPTIONS, Watchful, address_of, cache_in

RESET, OBSERVE, STEP, FIRST_BOT = range(4)
WAY_OUT = (
    "Write it with numbers, arrays and loops; or put `compiled = False` in the class, to run it as Python, slowly."
)
MISSING = re.compile(r"(?:Unknown attribute '|Cannot resolve setattr: \(Game_\w+\)\.)(\w+)(?:' of type Game_| =)")


def _entry(address: int, phase: int, lanes: int) -> int:
    """Returns how many games have ended. Each game gets a copy, with its own globals."""
    ended = 0
    if phase == RESET:
        game_at(address, lanes).reset()  # that one lane
    elif phase == OBSERVE:
        for lane in range(lanes):  # a count known only at run time, or the loop is unrolled and not vectorised
            game = game_at(address, lane)
            if game._is_moving:
                inputs = game._inputs
                for index in range(len(inputs)):
                    inputs[index] = math.nan  # so that one left unset is noticed
                game.observe(inputs)
                for index in range(len(inputs)):
                    game._poison += 0.0 * inputs[index]
    elif phase == STEP:
        for lane in range(lanes):
            game = game_at(address, lane)
            if game._is_moving:
                outputs = game._outputs
                for index in range(len(outputs)):
                    game._poison += 0.0 * outputs[index]
                game.step(outputs)
                game._moves += 1
                game._is_moving = not (game.done | (game._moves >= game._last_step))
                ended += not game._is_moving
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


class _Pipeline(Watchful):
    @staticmethod
    def check_assignment(owner: Any, name: str, value: Any) -> str | None:
        if not isinstance(owner, Lane):
            return None
        if name not in owner.layout.fields:
            return f"self.{name} is a constant of the class. To make it a field, give it a type: `{name}: float`."
        field, _ = owner.layout.fields[name]
        return field.truncation if field.kind is int and isinstance(value, types.Float) else None

    @staticmethod
    def refusal(function: FunctionType, line: int, reason: str) -> Exception:
        if missing := MISSING.search(reason):
            reason = f"self.{missing[1]} is not a field. Declare it in the class, as in `{missing[1]}: float`."
        elif undefined := re.search(r"name '(\w+)' is not defined", reason):  # for which numba gives no line
            uses = (each.positions for each in dis.get_instructions(function) if each.argval == undefined[1])
            line = next((place.lineno for place in uses if place and place.lineno), line)
        elif "super" in function.__code__.co_names:
            reason = "numba has no super(). Name the base class, as in `Base.step(self, outputs)`."
        return InputError(f"{function.__name__} cannot be compiled: {reason}\n{quote(function, line)}\n{WAY_OUT}")


USERS_OPTIONS = {
    **OPTIONS,
    **MAY_ALLOCATE,
    "error_model": "python",
    "boundscheck": True,
    "forceinline": True,
    "pipeline_class": _Pipeline,
}


def quote(function: Any, line: int) -> str:
    file = function.__code__.co_filename
    return f"  {file}, line {line}: {linecache.getline(file, line).strip()}".rstrip(": ")


_addresses: dict[str, tuple[int, Any]] = {}  # by digest, each with what keeps its code alive
_lock = threading.Lock()


class Program:
    """A game's code as it stands now. It is compiled, or read from the cache, when its address is first asked for."""

    def __init__(self, schema: Schema) -> None:
        _require_compilable(schema)
        self.layout = Layout(schema)
        self._freezer = freezer = Freezer(numba.njit(**USERS_OPTIONS))
        freezer.note(fingerprint(__name__), numba.__version__, self.layout.fields)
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
            return property(self._freezer.freeze(member.fget, []).py_func)
        frozen = self._freezer.freeze(member, [])
        return functools.partial(frozen.py_func) if inspect.isfunction(member) else frozen

    @functools.cached_property
    def address(self) -> int:
        digest = self._freezer.digest
        with _lock:
            if digest not in _addresses:
                entry = self._compile(f"Game_{digest}")
                cache_in(entry, cache_folder(digest))
                with warnings.catch_warnings(action="ignore", category=numba.NumbaWarning):
                    _addresses[digest] = address_of(entry), entry
            return _addresses[digest][0]

    def _compile(self, name: str) -> Any:
        for dispatcher in self._freezer.functions.values():  # machine code is linked by name, also from the cache
            dispatcher.py_func.__qualname__ = f"{name}.{dispatcher.py_func.__name__}"
        lane = lane_type(name, self.layout, self._members, USERS_OPTIONS)
        entry = FunctionType(_entry.__code__, globals() | {"game_at": lane_getter(lane), "play_bot": self._play_bot})
        entry.__qualname__ = name
        return numba.njit(**OPTIONS | MAY_ALLOCATE)(entry)

    def endless_loop(self, function_name: str, offset: int) -> InputError:
        """The error for what `EndlessLoop` says."""
        function = next(each for each in self._freezer.functions if each.__code__.co_qualname == function_name)
        place = quote(function, function.__code__.co_firstlineno + offset)
        return InputError(f"A loop in {function_name} never ends: it has gone round ten million times.\n{place}")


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
