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
MOST_COMPRESSION = 100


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


def read_arrays(group: h5py.Group) -> dict[str, np.ndarray]:
    return {unquote(name): dataset[...] for name, dataset in group.items()}


def check_contents(file: h5py.File, file_bytes: int) -> None:
    """Raises `ValueError` for a file that leads outside itself, or claims to hold far more than it can."""
    names: list[str] = []
    file.visit_links(names.append)
    if not all(isinstance(file.get(name, getlink=True), h5py.HardLink) for name in names):
        raise ValueError("it has links")
    datasets = [item for item in map(file.get, names) if isinstance(item, h5py.Dataset)]
    if any(each.external or each.is_virtual or each.dtype.kind not in "biuf" for each in datasets):
        raise ValueError("it has data that is not its own, or is not numbers")
    if (declared := sum(each.nbytes for each in datasets)) > MOST_COMPRESSION * file_bytes:
        raise ValueError(f"it declares {declared:,} bytes of data, and has {file_bytes:,}")
