"""Compiles a user's sensors and fitness. When one goes wrong it is run again as Python, to name the line."""

import inspect
import math
from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real
from types import FunctionType
from typing import Any, NamedTuple

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic, models, overload_attribute, overload_method, register_model

from envs.code.compiling import Pipeline, Program
from envs.code.faults import placed
from envs.snake.matches import MOVES, SCORE, STATUS
from envs.snake.own.view import View, sensed
from envs.snake.rules import DEAD, WON, Snake
from genomes import InputError
from genomes.jit import kernel, layout
from genomes.jit.internals import OPTIONS, EndlessLoop, call_address, view_of

MEMBERS = [name for name in vars(View) if not name.startswith("_")]
SNAKE = numba.from_dtype(layout(Snake))


class Figures(NamedTuple):
    """What a fitness function is told of one game. The numbers are floats, so that `2**score` does not overflow."""

    score: float
    moves: float
    won: bool
    died: bool


class _ViewType(types.Type):
    """A `View` in compiled code: the address of its snake."""


VIEW = _ViewType("Snake")
register_model(_ViewType)(lambda manager, view: models.PrimitiveModel(manager, view, manager[types.int64].be_type))


@intrinsic
def _view_at(_: Any, address: Any) -> Any:
    return VIEW(types.int64), lambda context, builder, signature, values: values[0]


@intrinsic
def _snake_of(_: Any, view: Any) -> Any:
    return SNAKE(VIEW), lambda context, builder, _, values: builder.inttoptr(values[0], context.get_value_type(SNAKE))


def _teach(name: str, member: Any) -> None:
    overload = overload_attribute if isinstance(member, property) else overload_method
    function = getattr(member, "fget", member)
    choose: Any = lambda *_: function  # noqa: E731 (numba reads the function's signature from it)
    choose.__signature__ = inspect.signature(function)
    overload(_ViewType, name, jit_options=OPTIONS | {"forceinline": True}, strict=False)(choose)


_teach("_snake", property(lambda view: _snake_of(view)))
for _name in MEMBERS:
    _teach(_name, vars(View)[_name])


def _array_getter(*shape: int) -> Any:
    """In compiled code: `array_at(address)`."""
    kind = types.Array(types.float64, len(shape), "C")

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = builder.inttoptr(values[0], context.get_value_type(types.voidptr))
        return view_of(context, builder, kind, data, list(shape), list(np.empty(shape).strides))

    return intrinsic(lambda _, address: (kind(types.int64), build))


users_function: Any = None  # each program's copy of an entry has its own
array_at: Any = None


def _sense(snake: int, room: int, _: int) -> int:
    inputs = array_at(room)
    for index in range(len(inputs)):
        inputs[index] = math.nan  # so that one left unset is noticed
    users_function(_view_at(snake), inputs)
    is_sound = True
    for index in range(len(inputs)):
        is_sound &= abs(inputs[index]) < math.inf
    if not is_sound:
        raise ValueError("an input is not finite")
    return 0


def _figures(result: np.ndarray) -> Figures:
    return Figures(
        float(result[SCORE]), float(result[MOVES]), bool(result[STATUS] == WON), bool(result[STATUS] == DEAD)
    )


_compiled_figures = numba.njit(**OPTIONS)(_figures)


def _judge(first: int, stride: int, count: int) -> int:
    for game in range(count):
        result = array_at(first + game * stride)
        result[-1] = users_function(_compiled_figures(result))
        if not abs(result[-1]) < math.inf:
            raise ValueError("a fitness is not finite")
    return 0


@kernel
def _call(address: int, first: int, second: int, third: int) -> None:
    call_address(address, first, second, third)


class _Pipeline(Pipeline):
    @classmethod
    def refusal(cls, function: FunctionType, line: int, reason: str) -> Exception:
        if reason.startswith("Unknown attribute"):
            known = {"of type Snake": MEMBERS, "of type Figures": Figures._fields}
            reason += "".join(f". It has {', '.join(names)}." for kind, names in known.items() if kind in reason)
        return super().refusal(function, line, reason)


class _FunctionProgram(Program):
    pipeline = _Pipeline
    parameters: tuple[str, ...]
    calls: Any

    def __init__(self, function: Any, numbers: int) -> None:
        """Its entry works on arrays of so many `numbers`."""
        self.function, self.numbers = getattr(function, "py_func", function), numbers
        try:
            inspect.signature(self.function).bind(*self.parameters)
            self.name = self.function.__code__.co_name
        except (TypeError, AttributeError):
            raise InputError(f"{function!r} must be a plain function of ({', '.join(self.parameters)}).") from None
        super().__init__()
        self.freezer.note(numbers)
        self._frozen = self.freezer.freeze(self.function, [])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.function, self.numbers)

    def entry(self, name: str) -> tuple[Any, dict[str, Any]]:
        return type(self).calls, {"users_function": self._frozen, "array_at": _array_getter(self.numbers)}

    def fault(self, error: Exception, replays: Iterable[tuple[int, Callable[[], object]]]) -> InputError:
        """What to raise for an error in compiled code. `replays` are the suspects, each with its seed."""
        if isinstance(error, EndlessLoop):
            return self.endless_loop(*error.args)
        for seed, replay in replays:
            try:
                with placed(self.name, seed):
                    replay()
            except InputError as found:
                return found
        return InputError(f"{self.name} went wrong when compiled, though not as Python: {error!r}.")


class Sensors(_FunctionProgram):
    parameters, calls = ("snake", "inputs"), _sense

    def run_as_python(self, snake: Snake) -> None:
        sensed(self.function, snake, self.numbers)


class Fitness(_FunctionProgram):
    parameters, calls = ("game",), _judge

    def __init__(self, function: Any, numbers: int = STATUS + 2) -> None:  # a game's figures, and then its fitness
        super().__init__(function, numbers)

    def judge(self, results: np.ndarray, seeds: np.ndarray) -> None:
        """Fills the last column of `results`, which has a row for each genome on each seed."""
        try:
            _call(self.address, results.ctypes.data, results.strides[0], len(results))
        except InputError:
            raise
        except Exception as error:  # also numba's refusal of a function that returns no number
            games = zip(np.resize(seeds, len(results)), results, strict=True)
            raise self.fault(error, ((seed, partial(self._run_as_python, each)) for seed, each in games)) from None

    def _run_as_python(self, result: np.ndarray) -> None:
        fitness = self.function(_figures(result))
        if not (isinstance(fitness, Real) and math.isfinite(fitness)):
            raise InputError(f"It must return a finite number; for {_figures(result)} it returned {fitness!r:.40}.")
