"""Gymnasium's spaces as plain data, which is all that an agent knows of them."""

import gymnasium
import numpy as np
from gymnasium import spaces

from envs.gym.agent import Space
from genomes import InputError

ENDLESS = {"f": 1e30, "i": 2**53, "u": 2**53, "b": 2}  # by kind of number: a bound this large stands for none


def describe(space: gymnasium.Space, *, with_bounds: bool) -> Space:
    if isinstance(space, spaces.Dict | spaces.Tuple | spaces.OneOf):
        parts = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
        described = [[key, describe(part, with_bounds=with_bounds)] for key, part in parts]
        if isinstance(space, spaces.OneOf):
            return {"kind": "one of", "parts": described}
        return {"kind": "parts", "named": isinstance(space, spaces.Dict), "parts": described}
    shape = list(space.shape or ())
    if isinstance(space, spaces.Discrete | spaces.MultiDiscrete):
        sizes = np.ravel(space.n if isinstance(space, spaces.Discrete) else space.nvec).tolist()
        choices = {"kind": "choices", "shape": shape, "sizes": sizes, "starts": np.ravel(space.start).tolist()}
        return choices if space.dtype == np.int64 else choices | {"dtype": str(space.dtype)}
    if isinstance(space, spaces.MultiBinary):
        return {"kind": "bits", "shape": shape}
    if not isinstance(space, spaces.Box):
        raise InputError(f"A network needs spaces of a fixed size; {type(space).__name__} has none.")
    numbers = {"kind": "numbers", "shape": shape, "dtype": str(space.dtype)}
    if with_bounds:
        numbers |= {"low": _bounds(space.low, space.bounded_below), "high": _bounds(space.high, space.bounded_above)}
    return numbers


def _bounds(ends: np.ndarray, are_bounded: np.ndarray) -> list[float | None]:
    pairs = zip(ends.ravel().tolist(), are_bounded.ravel(), strict=True)
    return [end if is_bounded and abs(end) < ENDLESS[ends.dtype.kind] else None for end, is_bounded in pairs]
