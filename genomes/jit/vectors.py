"""Packs: a number for each lane, as one value in vector registers.

Code that computes with packs is written once. Given flat arrays it runs one lane; given arrays with a column for
each lane it runs them all. Every lane does the same operations in the same order, with no fused multiply-add, so
it gets the same bits either way, on any processor.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from genomes.jit.declaring import LANES
from genomes.jit.internals import data_of
from genomes.jit.interpreted import (
    any_lane,
    clip,
    exact_exp,
    gather,
    is_single,
    lane_count,
    lane_of,
    packs,
    scatter,
    where,
    zero,
)

_TRUTH, _INDEX = ir.IntType(1), ir.IntType(32)


class Pack(types.Type):
    def __init__(self, bits: int, lanes: int) -> None:
        self.bits, self.lanes = bits, lanes
        super().__init__(f"Pack({bits}, {lanes})")

    @property
    def real(self) -> Any:
        return ir.FloatType() if self.bits == 32 else ir.DoubleType()

    @property
    def vector(self) -> Any:
        return ir.VectorType(self.real, self.lanes)


class Mask(types.Type):
    """What comparing packs gives: a truth for each lane."""

    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(f"Mask({lanes})")


class Packs(types.Type):
    """The address of packs that lie `stride` numbers apart."""

    def __init__(self, pack: Pack, stride: int) -> None:
        self.pack, self.stride = pack, stride
        super().__init__(f"Packs({pack}, {stride})")


register_model(Pack)(lambda manager, pack: models.PrimitiveModel(manager, pack, pack.vector))
register_model(Mask)(lambda manager, mask: models.PrimitiveModel(manager, mask, ir.VectorType(_TRUTH, mask.lanes)))
register_model(Packs)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.pack.real.as_pointer()))


def _define(function: Any, arguments: tuple[type, ...], result: Callable[..., Any]) -> Callable[[Any], None]:
    """Gives a function a meaning for arguments of these kinds: its result's type, and the code to emit."""

    def typer(*given: Any) -> Any:
        fits = len(given) == len(arguments) and all(map(isinstance, given, arguments))
        return result(*given) if fits else None

    typers = (lambda a: typer(a), lambda a, b: typer(a, b), lambda a, b, c: typer(a, b, c))  # numba reads their arity
    type_callable(function)(lambda _: typers[len(arguments) - 1])
    return lower_builtin(function, *arguments)


def _converted(context: Any, builder: Any, value: Any, given: Any, wanted: Pack) -> Any:
    """A number, or a pack of one lane, goes to every lane."""
    if not isinstance(given, Pack):
        number = context.cast(builder, value, given, types.float64)
        given = Pack(64, 1)
        value = builder.insert_element(given.vector(ir.Undefined), number, _INDEX(0))
    if given.bits != wanted.bits:
        resize = builder.fptrunc if wanted.bits == 32 else builder.fpext
        value = resize(value, Pack(wanted.bits, given.lanes).vector)
    if given.lanes != wanted.lanes:
        value = builder.shuffle_vector(value, value, ir.VectorType(_INDEX, wanted.lanes)([0] * wanted.lanes))
    return value


def _common(*given: Any) -> Pack:
    """The lower precision wins, so that weights and constants are rounded as a network's neurons are."""
    among = [each for each in given if isinstance(each, Pack)]
    return Pack(min(each.bits for each in among), max(each.lanes for each in among))


def _operands(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    pairs = zip(values, signature.args, strict=True)
    return [_converted(context, builder, value, given, signature.return_type) for value, given in pairs]


def _define_arithmetic(instruction: str, *functions: Any) -> None:
    for function in functions:
        for arguments in ((Pack, Pack), (Pack, types.Number), (types.Number, Pack)):
            _define(function, arguments, _common)(
                lambda context, builder, *call: getattr(builder, instruction)(*_operands(context, builder, *call))
            )


_define_arithmetic("fadd", operator.add, operator.iadd)
_define_arithmetic("fsub", operator.sub)
_define_arithmetic("fmul", operator.mul)
_define_arithmetic("fdiv", operator.truediv)


def _define_comparison(symbol: str, function: Any) -> None:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs, common = zip(values, signature.args, strict=True), _common(*signature.args)
        return builder.fcmp_ordered(symbol, *(_converted(context, builder, *pair, common) for pair in pairs))

    for arguments in ((Pack, Pack), (Pack, types.Number)):
        _define(function, arguments, lambda *given: Mask(_common(*given).lanes))(emit)


_define_comparison("==", operator.eq)
_define_comparison("!=", operator.ne)
_define_comparison(">", operator.gt)
_define(operator.and_, (Mask, Mask), lambda mask, _: mask)(lambda _, builder, __, masks: builder.and_(*masks))
_define(operator.or_, (Mask, Mask), lambda mask, _: mask)(lambda _, builder, __, masks: builder.or_(*masks))


@_define(any_lane, (Mask,), lambda mask: types.boolean)
def _any_lane(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    bits = ir.IntType(signature.args[0].lanes)
    return builder.icmp_unsigned("!=", builder.bitcast(values[0], bits), bits(0))


def _where(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    pairs = zip(values[1:], signature.args[1:], strict=True)
    choices = [_converted(context, builder, *pair, signature.return_type) for pair in pairs]
    mask = builder.extract_element(values[0], _INDEX(0)) if signature.args[0].lanes == 1 else values[0]
    return builder.select(mask, *choices)


for _choices in ((Pack, Pack), (Pack, types.Number), (types.Number, Pack)):
    _define(where, (Mask, *_choices), _common)(_where)


@_define(clip, (Pack, types.Number, types.Number), _common)
def _clip(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    value, low, high = _operands(context, builder, signature, values)
    value = builder.select(builder.fcmp_ordered("<", value, low), low, value)
    return builder.select(builder.fcmp_ordered(">", value, high), high, value)


def _each_lane(function: Callable[[float], float]) -> Callable[..., Any]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (pack,), real = values, types.float32 if signature.return_type.bits == 32 else types.float64
        apply = context.get_function(function, real(real))
        for lane in map(_INDEX, range(signature.return_type.lanes)):
            pack = builder.insert_element(pack, apply(builder, [builder.extract_element(pack, lane)]), lane)
        return pack

    return emit


_define(exact_exp, (Pack,), _common)(_each_lane(math.exp))
_define(abs, (Pack,), _common)(_each_lane(math.fabs))


@_define(float, (Pack,), lambda pack: types.float64 if pack.lanes == 1 else None)
def _number(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.extract_element(_converted(context, builder, values[0], signature.args[0], Pack(64, 1)), _INDEX(0))


@_define(is_single, (Pack,), lambda pack: types.boolean)
def _is_single(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return context.get_constant(types.boolean, signature.args[0].bits == 32)


def _packs_type(array: Any) -> Packs | None:
    lanes = LANES if array.ndim == 2 else 1
    return Packs(Pack(array.dtype.bitwidth, lanes), lanes) if array.layout == "C" else None


@_define(packs, (types.Array,), _packs_type)
def _packs(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return data_of(context, builder, signature.args[0], values[0])


@_define(lane_count, (Packs,), lambda kind: types.int64)
def _lane_count(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return context.get_constant(types.int64, signature.args[0].pack.lanes)


@_define(lane_of, (Packs, types.Integer), lambda kind, _: Packs(Pack(kind.pack.bits, 1), kind.stride))
def _lane_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.gep(values[0], [values[1]])


@_define(zero, (Packs,), lambda kind: kind.pack)
def _zero(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return signature.return_type.vector(None)


def _element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, index = signature.args[0], context.cast(builder, values[1], signature.args[1], types.int64)
    first = builder.gep(values[0], [builder.mul(index, index.type(kind.stride))], inbounds=True)
    return builder.bitcast(first, kind.pack.vector.as_pointer())


@_define(operator.getitem, (Packs, types.Integer), lambda kind, _: kind.pack)
def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_element(context, builder, signature, values), align=4)


def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    value = _converted(context, builder, values[2], signature.args[2], signature.args[0].pack)
    builder.store(value, _element(context, builder, signature, values), align=4)
    return context.get_dummy_value()


for _stored in (Pack, types.Number):
    _define(operator.setitem, (Packs, types.Integer, _stored), lambda *_: types.none)(_store)


@_define(
    operator.setitem,
    (Packs, types.Integer, types.Boolean),
    lambda kind, *_: types.none if kind.pack.lanes == 1 else None,
)
def _store_truth(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """As the bits of 1.0 or 0.0. A choice between the two floats would be a branch, which is often guessed wrong."""
    bits = ir.IntType(signature.args[0].pack.bits)
    one = bits(int(np.ones((), f"f{bits.width // 8}").view(f"i{bits.width // 8}")))
    place = builder.bitcast(_element(context, builder, signature, values), bits.as_pointer())
    builder.store(builder.and_(builder.sext(values[2], bits), one), place)
    return context.get_dummy_value()


def _lanes_at(builder: Any, kind: Packs, start: Any, given: Pack, places: Any) -> list[Any]:
    """The address of each lane's own element. One place for all gives one address, of a whole pack."""
    rows = builder.fptosi(places, ir.VectorType(_INDEX, given.lanes))
    firsts = builder.mul(rows, rows.type([kind.stride] * given.lanes))
    offsets = builder.add(firsts, rows.type(list(range(given.lanes))))
    return [builder.gep(start, [builder.extract_element(offsets, _INDEX(lane))]) for lane in range(given.lanes)]


@_define(gather, (Packs, Pack), lambda kind, _: kind.pack)
def _gather(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    addresses = _lanes_at(builder, signature.args[0], values[0], signature.args[1], values[1])
    pack = signature.return_type.vector(ir.Undefined)
    if len(addresses) == 1:
        return builder.load(builder.bitcast(addresses[0], pack.type.as_pointer()), align=4)
    for lane, address in enumerate(addresses):
        pack = builder.insert_element(pack, builder.load(address), _INDEX(lane))
    return pack


@_define(scatter, (Packs, Pack, Pack), lambda *_: types.none)
def _scatter(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    addresses = _lanes_at(builder, signature.args[0], values[0], signature.args[1], values[1])
    pack = _converted(context, builder, values[2], signature.args[2], signature.args[0].pack)
    if len(addresses) == 1:
        builder.store(pack, builder.bitcast(addresses[0], pack.type.as_pointer()), align=4)
    else:
        for lane, address in enumerate(addresses):
            builder.store(builder.extract_element(pack, _INDEX(lane)), address)
    return context.get_dummy_value()
