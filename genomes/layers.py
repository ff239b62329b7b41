"""The flat genome and its layers: for each layer an (outputs, inputs) matrix row by row, then the biases."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from genomes.errors import InputError
from genomes.network import Network, Networks, gene_count


def _shapes(network: Network) -> list[dict[str, tuple[int, ...]]]:
    return [
        {"weights": (outputs, inputs), "biases": (outputs,)} if network.bias else {"weights": (outputs, inputs)}
        for inputs, outputs in pairwise(network.sizes)
    ]


def checked(name: str, values: ArrayLike | None, shape: tuple[int, ...]) -> np.ndarray:
    """`values` as finite floats of the given shape."""
    try:
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be numbers of shape {shape}; got ragged rows or other values.") from None
    if array.shape != shape:
        raise InputError(f"{name} must have shape {shape}; got {array.shape}.")
    if not np.isfinite(array).all():
        raise InputError(f"{name} must be finite; got a NaN or an infinity.")
    return array


def unflatten(networks: Networks, genome: ArrayLike) -> dict[str, list[dict[str, np.ndarray]]]:
    """Each network's layers, as `{"weights": ..., "biases": ...}`."""
    genes = iter(checked("The genome", genome, (gene_count(networks),)))
    return {
        name: [
            {part: np.fromiter(genes, np.float64, np.prod(shape)).reshape(shape) for part, shape in layer.items()}
            for layer in _shapes(network)
        ]
        for name, network in networks.items()
    }


def flatten(networks: Networks, layers: Mapping[str, Sequence[Mapping[str, ArrayLike]]]) -> np.ndarray:
    """The inverse of `unflatten`."""
    parts = []
    for name, network in networks.items():
        shapes = _shapes(network)
        if len(layers[name]) != len(shapes):
            raise InputError(f"Network {name!r} must have {len(shapes)} layers; got {len(layers[name])}.")
        for index, (layer, expected) in enumerate(zip(layers[name], shapes, strict=True)):
            parts += [checked(f"Layer {index}'s {part}", layer.get(part), shape) for part, shape in expected.items()]
    return np.concatenate([part.ravel() for part in parts])
