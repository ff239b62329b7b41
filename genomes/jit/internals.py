"""Every use of what numba does not document. If a new numba breaks evoplay, look here first."""

import gc
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from types import SimpleNamespace
from typing import Any

import numba
from llvmlite import binding, ir
from numba import types
from numba.core import (
    analysis,
    caching,
    codegen,
    compiler,
    compiler_machinery,
    entrypoints,
    event,
    ir_utils,
    typed_passes,
    untyped_passes,
)
from numba.core import ir as numba_ir
from numba.core.runtime import rtsys
from numba.core.typing.templates import AttributeTemplate
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, lower_setattr_generic

from genomes.errors import InputError

__all__ = ["leading_zeros", "trailing_zeros"]

# Nothing allocates per move, so reference counting, which would cost more than the logic, is off.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
MAY_ALLOCATE = {"_nrt": True}

# numba spells out a function's argument types at every pass, and a game's state has hundreds of fields.
types.Record.__repr__ = cache(types.Record.__repr__)


class _LinkedOnly(codegen.JITCodeLibrary):
    """Code that only runs as part of its callers, so it becomes machine code only with them."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)  # it touches no Python object

    def _optimize_final_module(self) -> None:
        """Leaves it to the kernel, but for helpers that call none: Maze Crawler is a tenth slower otherwise."""
        linked = (each for each in self._final_module.functions if each.linkage == binding.Linkage.linkonce_odr)
        if all(b"alwaysinline" in b" ".join(each.attributes) for each in linked):
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _HelperCompiler(compiler.Compiler):
    def define_pipelines(self) -> list[Any]:
        self.state.library = _LinkedOnly(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        return list(super().define_pipelines())


# numba would build each helper whole, with all that it calls, again at every level.
HELPER_OPTIONS = OPTIONS | {"pipeline_class": _HelperCompiler}


class _ForgivingCache(caching.FunctionCache):
    """A cache only saves time, so a damaged file or a full disk costs only time."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba would first import all that it can compile, a quarter of a short command's time. Finished code needs
        # only the symbols of its runtime, its hashes and its extensions.
        rtsys.initialize(context)
        import_module("numba.cpython.hashing")
        entrypoints.init_all()
        try:
            return self._load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


def cache_in(dispatcher: Any, folder: Path) -> None:
    """Keeps a function's machine code in `folder`, if that can be written."""
    users_choice = numba.config.CACHE_DIR  # numba reads it while it makes a cache; other functions keep theirs
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
        numba.config.CACHE_DIR = str(folder)
        dispatcher._cache = _ForgivingCache(dispatcher.py_func)
    except OSError:
        pass
    finally:
        numba.config.CACHE_DIR = users_choice


def _briskly(compile_: Callable[..., Any], *arguments: Any) -> Any:
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)  # the compiler makes millions of objects, and little of it is garbage
    try:
        return compile_(*arguments)
    finally:
        gc.set_threshold(*thresholds)


# Python maps and unmaps a small block of frames each time that calls cross a block's end, as the compiler's do all
# the time. A huge frame gets a block of twice its size, which then holds all that it calls.
_briskly.__code__ = _briskly.__code__.replace(co_stacksize=2**17)


def compile_briskly(dispatcher: Any) -> None:
    """Spares a function's compilation a fifth of its time, which Python would spend on managing memory."""
    dispatcher._compiler.compile = partial(_briskly, dispatcher._compiler.compile)


class _CompileClock(event.Listener):
    """Runs while any thread compiles, or loads what was compiled."""

    def __init__(self) -> None:
        self.seconds, self._since, self._depth, self._lock = 0.0, 0.0, 0, threading.Lock()

    def on_start(self, _: event.Event) -> None:
        with self._lock:
            self._since = self._since if self._depth else time.monotonic()
            self._depth += 1

    def on_end(self, _: event.Event) -> None:
        with self._lock:
            self._depth -= 1
            self.seconds += 0.0 if self._depth else time.monotonic() - self._since


_clock = _CompileClock()
event.register("numba:compiler_lock", _clock)


def compile_seconds() -> float:
    """How long this process has spent compiling."""
    return _clock.seconds


def data_of(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    """In an intrinsic: the address of an array's first element."""
    return context.make_array(array_type)(context, builder, array).data


def view_of(context: Any, builder: Any, array_type: Any, data: Any, shape: list[int], strides: list[int]) -> Any:
    """In an intrinsic: an array that owns nothing, with a shape and strides that the optimiser can see."""
    view, item = context.make_array(array_type)(context, builder), context.get_data_type(array_type.dtype)
    sides, steps = ([context.get_constant(types.intp, number) for number in numbers] for numbers in (shape, strides))
    size, first = (
        context.get_constant(types.intp, context.get_abi_sizeof(item)),
        builder.bitcast(data, item.as_pointer()),
    )
    context.populate_array(view, data=first, shape=sides, strides=steps, itemsize=size, meminfo=None)
    return view._getvalue()


def give_attributes(kind: type, type_of: Callable[..., Any], get: Callable[..., Any], put: Callable[..., Any]) -> None:
    """Gives the values of a numba type attributes whose names are known only when they are compiled."""
    resolve = {"key": kind, "generic_resolve": lambda _, owner, name: type_of(owner, name)}
    infer_getattr(type("Attributes", (AttributeTemplate,), resolve))
    lower_getattr_generic(kind)(get)
    lower_setattr_generic(kind)(put)


def address_of(dispatcher: Any) -> int:
    """Where a function of three integers lies once it is compiled, for `call_address`."""
    dispatcher.compile(_CALLED)
    result = dispatcher.overloads[_CALLED.args]
    return result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


_CALLED = types.int64(types.int64, types.int64, types.int64)


@intrinsic
def call_address(_: Any, address: Any, first: Any, second: Any, third: Any) -> Any:
    """Calls code that was compiled apart from its caller, and passes on what it raises."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        kind = ir.PointerType(convention.get_function_type(types.int64, _CALLED.args))
        status, result = convention.call_function(
            builder, builder.inttoptr(values[0], kind), types.int64, _CALLED.args, values[1:]
        )
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, *_CALLED.args), build


MOST_ROUNDS = 10_000_000  # of one `while` loop, in one call


class EndlessLoop(Exception):
    """Its arguments are the function's qualified name, and how many lines below its first the loop starts."""


def _round_counter(function_name: str, offset: int) -> Callable[[int], int]:
    def count(rounds: int) -> int:
        if rounds >= MOST_ROUNDS:
            raise EndlessLoop(function_name, offset)
        return rounds + 1

    count.__qualname__ = f"count_{offset}_in_{function_name}"
    return numba.njit(forceinline=True, **OPTIONS)(count)


class _Pass(compiler_machinery.FunctionPass):
    def __init__(self) -> None:
        super().__init__()


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _GuardLoops(_Pass):
    """Makes each `while` loop count its rounds: nothing can interrupt compiled code from outside."""

    _name = "evoplay_guard_loops"

    def run_pass(self, state: Any) -> bool:
        blocks, code = state.func_ir.blocks, state.func_id.func.__code__
        for label in analysis.compute_cfg_from_blocks(blocks).loops():
            header = blocks[label]
            if not any(header.find_exprs("iternext")):  # which marks a `for`
                place = header.body[0].loc
                rounds, counter = (header.scope.redefine(name, place) for name in ("rounds.of.loop", "$counter"))
                count = _round_counter(code.co_qualname, place.line - code.co_firstlineno)
                blocks[min(blocks)].prepend(numba_ir.Assign(numba_ir.Const(0, place), rounds, place))
                header.prepend(numba_ir.Assign(numba_ir.Expr.call(counter, [rounds], (), place), rounds, place))
                header.prepend(numba_ir.Assign(numba_ir.Global("count", count, place), counter, place))
        state.func_ir._definitions = ir_utils.build_definitions(blocks)
        return True


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=True)
class _CheckAssignments(_Pass):
    _name = "evoplay_check_assignments"

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for each in block.find_insts(numba_ir.SetAttr):
                owner, value = state.typemap[each.target.name], state.typemap[each.value.name]
                if reason := state.pipeline.check_assignment(owner, each.attr, value):
                    raise state.pipeline.refusal(state.func_id.func, each.loc.line, reason)
        return False


class Watchful(compiler.CompilerBase):
    """A `pipeline_class` for a beginner's code. It guards loops, checks assignments, and words its own refusals."""

    @staticmethod
    def check_assignment(owner: Any, name: str, value: Any) -> str | None:
        """Given the types in `owner.name = value`, why it is refused, if it is."""
        return None

    @classmethod
    def refusal(cls, function: Any, line: int, reason: str) -> Exception:
        """An `InputError`, which numba lets through from the innermost function as it is."""
        raise NotImplementedError

    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_GuardLoops, untyped_passes.IRProcessing)
        passes.add_pass_after(_CheckAssignments, typed_passes.NopythonTypeInference)
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Any) -> Any:
        try:
            return super().compile_extra(function)
        except InputError:
            raise
        except Exception as error:
            text, code = re.sub(r"\x1b\[[\d;]*m", "", str(error)), function.__code__
            mentioned = map(int, re.findall(rf"{re.escape(Path(code.co_filename).name)}\W+(?:line )?(\d+)", text))
            line = next(mentioned, code.co_firstlineno)
            raise self.refusal(function, line, _gist(text)) from None


def _gist(message: str) -> str:
    """The sentence of a numba error that says what is wrong."""
    lines = [
        line.strip().lstrip("> ") for line in message.splitlines() if line.strip() and not line.startswith("Failed in ")
    ]
    first, *rest = lines or ["numba gives no reason"]
    return f"{first} {rest[0]}" if first.endswith(":") and rest else first
