"""A flat genome, and the readable arrays of its networks."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from genomes.errors import InputError
from genomes.network import Networks, gene_count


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


def arrays_of(networks: Networks, genome: ArrayLike) -> dict[str, dict[str, np.ndarray]]:
    """Each network's `arrays`."""
    ends = np.cumsum([network.genes for network in networks.values()])
    parts = np.split(checked("The genome", genome, (gene_count(networks),)), ends[:-1])
    return {name: network.arrays(part) for (name, network), part in zip(networks.items(), parts, strict=True)}


def unflatten(networks: Networks, genome: ArrayLike) -> dict[str, list[dict[str, np.ndarray]]]:
    """Each network's layers, as `{"weights": ..., "biases": ...}`."""
    unflattened = {}
    for name, arrays in arrays_of(networks, genome).items():
        layers: dict[str, dict[str, np.ndarray]] = {}
        for path, array in arrays.items():
            layer, _, part = path.partition("/")
            layers.setdefault(layer, {})[part] = array
        unflattened[name] = list(layers.values())
    return unflattened


def flatten(networks: Networks, layers: Mapping[str, Sequence[Mapping[str, ArrayLike]]]) -> np.ndarray:
    """The inverse of `unflatten`, for networks that have layers."""
    parts = []
    for name, blanks in unflatten(networks, np.zeros(gene_count(networks))).items():
        if len(layers[name]) != len(blanks):
            raise InputError(f"Network {name!r} must have {len(blanks)} layers; got {len(layers[name])}.")
        for index, (layer, blank) in enumerate(zip(layers[name], blanks, strict=True)):
            parts += [checked(f"Layer {index}'s {part}", layer.get(part), blank[part].shape) for part in blank]
    return np.concatenate([part.ravel() for part in parts])
