"""The state of `LANES` games as one block, and the type that `self` has in compiled code.

The block has a row for each number and a column for each game. A game is the address of its column, so a loop over
the games reads each field from one row, and can run in vector registers.
"""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload_attribute, overload_method, register_model

from envs.game.schema import Field, Schema
from genomes.jit import LANES
from genomes.jit.internals import give_attributes, view_of

SLOT = 8  # bytes for any number
HEADER = (
    *(Field("score", float), Field("done", bool), Field("_turn", int), Field("_seed", int), Field("_draws", int)),
    *(Field("_moves", int), Field("_last_step", int), Field("_is_moving", bool)),
    Field("_seat", int),  # the player's
    Field("_poison", float),  # zero, until an input or an output is a NaN or an infinity
)
SCORE, DONE, TURN, SEED, DRAWS, MOVES, LAST_STEP, IS_MOVING, SEAT, POISON = range(len(HEADER))
FIRST_INPUT = len(HEADER)  # then the outputs, the metrics, the other floats, and the rest
NUMBERS = {float: types.float64, int: types.int64, bool: types.boolean}


class Layout:
    """The first row of each field."""

    def __init__(self, schema: Schema) -> None:
        aliases = {"turn": TURN} if schema.seats == 2 else {}
        own = [field for name, field in schema.fields.items() if name not in ("score", "done", *aliases)]
        own.sort(key=lambda field: (field.name not in schema.metrics, field.kind is not float))
        ends = Field("_inputs", float, (schema.inputs,)), Field("_outputs", float, (schema.outputs,))
        self.fields: dict[str, tuple[Field, int]] = {}
        self.rows = 0
        for field in (*HEADER, *ends, *own):
            self.fields[field.name] = field, self.rows
            self.rows += field.size
        self.fields |= {name: (schema.fields[name], row) for name, row in aliases.items()}
        self.fields["max_steps"] = Field("max_steps", int), LAST_STEP
        self.floats = sum(field.size for field in own if field.kind is float)


class Lane(types.Type):
    """Each game has a subclass."""

    layout: Layout


def lane_type(name: str, layout: Layout, members: Mapping[str, Any], options: Mapping[str, Any]) -> Lane:
    """`members` are the class's constants, its methods as plain functions, and its properties."""
    kind = type(name, (Lane,), {"layout": layout})
    register_model(kind)(lambda manager, lane: models.PrimitiveModel(manager, lane, ir.IntType(8).as_pointer()))
    constants = {}
    for member, value in members.items():
        if isinstance(value, property):
            overload_attribute(kind, member, jit_options=options, strict=False)(_implementation(value.fget))
        elif isinstance(value, functools.partial):  # a method
            overload_method(kind, member, jit_options=options, strict=False)(_implementation(value.func))
        else:
            constants[member] = value

    def type_of(_: Lane, member: str) -> Any:
        if member in layout.fields:
            return _type_of(layout.fields[member][0])
        return _constant_type(constants[member]) if member in constants else None

    def get(context: Any, builder: Any, _: Lane, lane: Any, member: str) -> Any:
        if member in layout.fields:
            return _load(context, builder, lane, *layout.fields[member])
        return _constant(context, builder, constants[member])

    def put(context: Any, builder: Any, signature: Any, values: Any, member: str) -> None:
        _store(context, builder, values[0], *layout.fields[member], values[1])

    give_attributes(kind, type_of, get, put)
    return kind(name)


def lane_getter(lane: Lane) -> Callable[[int, int], Any]:
    """In compiled code: `game_at(block's address, column)`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        column = builder.gep(builder.inttoptr(values[0], ir.IntType(64).as_pointer()), [values[1]], inbounds=True)
        return builder.bitcast(column, ir.IntType(8).as_pointer())

    return intrinsic(lambda _, address, column: (lane(types.int64, types.int64), build))


def _implementation(function: Any) -> Callable[..., Any]:
    return functools.wraps(function)(lambda *_, **__: function)


def _type_of(field: Field) -> Any:
    return types.Array(NUMBERS[field.kind], len(field.shape), "A") if field.shape else NUMBERS[field.kind]


def _constant_type(value: Any) -> Any:
    try:
        kind = numba.typeof(value)
    except ValueError:
        return None
    return kind.copy(readonly=True) if isinstance(kind, types.Array) else kind


def _constant(context: Any, builder: Any, value: Any) -> Any:
    return context.get_constant_generic(builder, _constant_type(value), value)


def _address(builder: Any, lane: Any, field: Field, row: int) -> Any:
    number = ir.DoubleType() if field.kind is float else ir.IntType(64)
    return builder.gep(builder.bitcast(lane, number.as_pointer()), [ir.IntType(64)(row * LANES)], inbounds=True)


def _load(context: Any, builder: Any, lane: Any, field: Field, row: int) -> Any:
    address = _address(builder, lane, field, row)
    if field.shape:
        strides = [SLOT * LANES * math.prod(field.shape[axis + 1 :]) for axis in range(len(field.shape))]
        return view_of(context, builder, _type_of(field), address, list(field.shape), strides)
    value = builder.load(address)
    return builder.icmp_signed("!=", value, value.type(0)) if field.kind is bool else value


def _fill(target: Any, source: Any) -> None:
    target[:] = source


def _store(context: Any, builder: Any, lane: Any, field: Field, row: int, value: Any) -> None:
    if field.shape:
        signature = types.none(_type_of(field), _type_of(field))
        context.compile_internal(builder, _fill, signature, [_load(context, builder, lane, field, row), value])
    else:
        number = builder.zext(value, ir.IntType(64)) if field.kind is bool else value
        builder.store(number, _address(builder, lane, field, row))
