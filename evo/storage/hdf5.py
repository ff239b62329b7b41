"""Arrays and JSON in an HDF5 file, each under a checksum, and read back with no trust in the file."""

import json
import re
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

import h5py
import numpy as np

from evo.storage.plain import decode, encode

LONGEST_GUARDED_TEXT = 4000  # bytes; HDF5 may keep a longer attribute where it has no checksum
CHUNK_BYTES = 1 << 21
MOST_COMPRESSION = 1000


def escaped(name: str) -> str:
    """Any text as the name of one dataset."""
    return re.sub(r"[/%\0]|^\.$", lambda match: f"%{ord(match[0]):02X}", name)


def write_json(group: h5py.Group, **values: Any) -> None:
    for name, value in values.items():
        text = json.dumps(encode(value, name)).encode()
        group.attrs[name] = np.bytes_(text)  # text of a fixed length lies among the metadata, which has checksums
        if len(text) > LONGEST_GUARDED_TEXT:
            group.attrs[f"{name}_crc32"] = zlib.crc32(text)


def read_json(group: h5py.Group, name: str) -> Any:
    text = group.attrs[name]
    if f"{name}_crc32" in group.attrs and group.attrs[f"{name}_crc32"] != zlib.crc32(text):
        raise ValueError(f"its {name} fails its checksum")
    return json.loads(text, object_hook=decode)


def write_array(group: h5py.Group, path: str, array: np.ndarray) -> None:
    if array.ndim and array.size:
        rows = min(len(array), max(1, CHUNK_BYTES // array[:1].nbytes))
        chunks = -(-len(array) // rows)
        even_rows = -(-len(array) // chunks)  # a chunk that is part empty takes its full room
        group.create_dataset(path, data=array, fletcher32=True, chunks=(even_rows, *array.shape[1:]))
        return
    among_metadata = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    among_metadata.set_layout(h5py.h5d.COMPACT)
    space = h5py.h5s.create_simple(array.shape)
    dataset = h5py.h5d.create(
        group.id, path.encode(), h5py.h5t.py_create(array.dtype, logical=True), space, among_metadata
    )
    h5py.Dataset(dataset)[...] = array


def write_arrays(group: h5py.Group, arrays: Mapping[str, np.ndarray]) -> None:
    for name, array in arrays.items():
        write_array(group, escaped(name), array)


def read_array(dataset: h5py.Dataset) -> np.ndarray:
    """Raises `ValueError` for one that lies outside the file, or claims to hold far more than it does."""
    layout = dataset.id.get_create_plist()
    if layout.get_external_count() or layout.get_layout() == h5py.h5d.VIRTUAL or dataset.dtype.kind not in "biuf":
        raise ValueError(f"{dataset.name} is not its own data, or is not numbers")
    if dataset.nbytes > MOST_COMPRESSION * (stored := dataset.id.get_storage_size()):
        raise ValueError(f"{dataset.name} declares {dataset.nbytes:,} bytes, and holds {stored:,}")
    return dataset[...]


def read_arrays(group: h5py.Group) -> dict[str, np.ndarray]:
    return {unquote(name): read_array(dataset) for name, dataset in group.items()}


def refuse_links(file: h5py.File) -> None:
    """They may lead to any other file."""
    if file.id.links.visit(lambda _, link: link.type != h5py.h5l.TYPE_HARD or None, info=True):
        raise ValueError("it has links")
