"""Brings a worker's exception home, also one that pickle cannot make again from its `args`."""

import pickle
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cloudpickle


class _Carried(Exception):
    """Unpickles as the exception that it carries."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _revive, self.args


def _revive(payload: bytes) -> Exception:
    kind, arguments, attributes = cloudpickle.loads(payload)
    error = kind.__new__(kind)
    error.args = arguments
    vars(error).update(attributes)
    return error


def _survives_pickle(error: Exception) -> bool:
    with suppress(Exception):
        return str(pickle.loads(pickle.dumps(error))) == str(error)
    return False


def _portable(error: Exception) -> Exception:
    try:
        return _Carried(cloudpickle.dumps((type(error), error.args, vars(error))))
    except Exception:
        return RuntimeError(f"{type(error).__name__}: {error}")


def call_remotely(function: Callable[..., Any], *job: Any) -> Any:
    try:
        return function(*job)
    except Exception as error:
        if _survives_pickle(error):
            raise
        stand_in = _portable(error)
        stand_in.add_note(traceback.format_exc())
    raise stand_in  # not from the error, which Dask would try to pickle too
