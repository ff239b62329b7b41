"""A run as one HDF5 file. docs/checkpoint.md specifies the format."""

import io
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from evo.config import Config
from evo.storage.files import replacing
from evo.storage.run import Run
from genomes import InputError, Perceptron, gene_count, unflatten
from genomes.layers import checked

FORMAT = "evoplay"
FORMAT_VERSION = 1
GROUPS = ("history", "population", "hall_of_fame", "state")


def save(run: Run) -> None:
    # Built in memory, because HDF5 does not recover from a write that fails.
    image = io.BytesIO()
    with h5py.File(image, "w", libver=("v110", "v110")) as file:  # from this version on, metadata has checksums
        file.attrs.update(format=FORMAT, format_version=FORMAT_VERSION, generation=run.generation, seconds=run.seconds)
        file.attrs["config"] = run.config.model_dump_json()
        best = file.create_group("best")
        best.attrs["networks"] = json.dumps(
            {
                name: {key: getattr(network, key) for key in ("sizes", "activation", "output", "bias")}
                for name, network in run.networks.items()
            }
        )
        best.attrs.update({name: json.dumps(getattr(run, name)) for name in ("interface", "validation", "test")})
        _write(best, {"genome": run.champion})
        for name, layers in unflatten(run.networks, run.champion).items():
            parent = "layers" if len(run.networks) == 1 else f"layers/{name}"
            for index, layer in enumerate(layers):
                _write(best.create_group(f"{parent}/{index}"), layer)
        for name in GROUPS:
            _write(file.create_group(name, track_order=True), getattr(run, name))
    with replacing(run.path) as partial:
        partial.write_bytes(image.getbuffer())


def _write(group: h5py.Group, arrays: Mapping[str, np.ndarray]) -> None:
    for name, array in arrays.items():
        checksum = (
            {"fletcher32": True, "chunks": (min(len(array), 4096), *array.shape[1:])}
            if array.ndim and array.size
            else {}
        )
        group.create_dataset(name, data=array, **checksum)


def load_run(path: str | os.PathLike[str], *, whole: bool = True) -> Run:
    """Opens a checkpoint, also while it is being written. It runs no code that the file names.

    With `whole=False` it skips the bulky parts, which only a resume needs.
    """
    path = Path(path).expanduser()
    if not path.is_file():
        raise InputError(f"There is no checkpoint at {path}.")
    if not h5py.is_hdf5(path):
        raise InputError(f"{path} is not an evoplay checkpoint: it is not an HDF5 file.")
    try:
        with h5py.File(path, "r", locking=False) as file:
            _check_format(path, file)
            return _read(path, file, GROUPS if whole else ("history",))
    except InputError:
        raise
    except (OSError, KeyError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"{path} is truncated or damaged: {error}. Use another copy.") from None


def _check_format(path: Path, file: h5py.File) -> None:
    version = file.attrs.get("format_version", 0)
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {version}, newer than this program's {FORMAT_VERSION}. Upgrade evoplay."
        )
    if file.attrs.get("format") != FORMAT or version < 1:
        raise InputError(f"{path} is an HDF5 file, but not an evoplay checkpoint.")


def _read(path: Path, file: h5py.File, groups: tuple[str, ...]) -> Run:
    best = {name: json.loads(file["best"].attrs[name]) for name in ("networks", "interface", "validation", "test")}
    shapes = best.pop("networks")
    networks = {name: Perceptron(**shape) for name, shape in shapes.items()}
    for network in networks.values():
        network.check()
    arrays: dict[str, Any] = {group: {name: data[...] for name, data in file[group].items()} for group in groups}
    if any(len(values) != file.attrs["generation"] for values in arrays["history"].values()):
        raise ValueError("its history and its count of generations disagree")
    return Run(
        path=path,
        config=Config.parse(json.loads(file.attrs["config"])),
        networks=networks,
        champion=checked(f"The champion in {path}", file["best/genome"][...], (gene_count(networks),)),
        generation=int(file.attrs["generation"]),
        seconds=float(file.attrs["seconds"]),
        **best,
        **arrays,
    )
