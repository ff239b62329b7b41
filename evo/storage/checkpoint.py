"""A run as one HDF5 file. docs/checkpoint.md specifies the format."""

import io
import os
from pathlib import Path
from typing import Any

import h5py

from envs.code import Code
from envs.metrics import Metric
from evo.config import Config
from evo.storage import format_1, hdf5
from evo.storage.files import replacing, shown
from evo.storage.plain import encode
from evo.storage.run import Run
from evo.storage.soundness import check_soundness
from evo.storage.upgrading import upgraded
from genomes import InputError, gene_count
from genomes.kinds import from_plain, to_plain
from genomes.layers import arrays_of, checked

FORMAT = "evoplay"
FORMAT_VERSION = 3
GROUPS = ("history", "population", "hall_of_fame", "champions", "state")
OF_THE_RUN = ("config", "metrics", "notes", "code", "changes")
NEW_IN_FORMAT_3 = ("champions", "changes")
OF_THE_CHAMPION = ("networks", "interface", "validation", "test")
HDF5_SIGNATURE = b"\x89HDF\r\n\x1a\n"


def save(run: Run) -> None:
    # Built in memory, because HDF5 does not recover from a write that fails.
    image = io.BytesIO()
    with h5py.File(image, "w", libver=("v110", "v110")) as file:  # from this version on, metadata has checksums
        file.attrs.update(format_version=FORMAT_VERSION, generation=run.generation, seconds=run.seconds)
        file.attrs.update(format=FORMAT, can_be_watched=run.can_be_watched)
        metrics, code = [list(metric) for metric in run.metrics], run.code.record(run.path.resolve().parent)
        hdf5.write_json(file, config=run.config.tables(), metrics=metrics, notes=run.notes, code=code)
        hdf5.write_json(file, changes=run.changes)
        _write_champion(file.create_group("best"), run)
        for name in GROUPS:
            hdf5.write_arrays(file.create_group(name, track_order=True), getattr(run, name))
    with replacing(run.path) as draft:
        draft.write_bytes(image.getbuffer())


def _write_champion(best: h5py.Group, run: Run) -> None:
    networks = {name: to_plain(network) for name, network in run.networks.items()}
    hdf5.write_json(best, networks=networks, interface=run.interface, validation=run.validation, test=run.test)
    hdf5.write_array(best, "genome", run.champion)
    for name, arrays in arrays_of(run.networks, run.champion).items():
        group = best.create_group("layers" if len(run.networks) == 1 else f"layers/{hdf5.escaped(name)}")
        for path, array in arrays.items():
            hdf5.write_array(group, path, array)


def load_run(path: str | os.PathLike[str], *, whole: bool = True) -> Run:
    """Opens a checkpoint of any released format, also while it is being written. It runs no code that the file names.

    Args:
        path: The file.
        whole: If false, it skips the population, the hall of fame, earlier champions and the algorithm's state.

    Raises:
        InputError: If there is no such file, or it is damaged, or is from a newer evoplay.
    """
    path = Path(path).expanduser().absolute()
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        raise InputError(f"There is no checkpoint at {shown(path)}.")
    try:
        stream = path.open("rb")  # by its name, HDF5 would quarrel with the user's own handle on the file
    except OSError as error:
        raise InputError(f"Cannot read {shown(path)}: {error.strerror}.") from None
    with stream:
        if stream.read(len(HDF5_SIGNATURE)) != HDF5_SIGNATURE:
            raise InputError(f"{shown(path)} is not an evoplay checkpoint: it is not an HDF5 file.")
        try:
            with h5py.File(stream, "r") as file:
                _check_format(path, file)
                hdf5.refuse_links(file)
                return _read(path, file, GROUPS if whole else ("history",))
        except InputError:
            raise
        except (OSError, LookupError, ValueError, TypeError, AttributeError, RuntimeError, OverflowError) as error:
            raise InputError(f"{shown(path)} is truncated or damaged: {error}. Use another copy.") from None


def _check_format(path: Path, file: h5py.File) -> None:
    version = file.attrs.get("format_version", 0)
    if version > FORMAT_VERSION:
        raise InputError(
            f"{shown(path)} has format version {version}, newer than this program's {FORMAT_VERSION}. Upgrade evoplay."
        )
    if version < 1 or file.attrs.get("format") != FORMAT:
        raise InputError(f"{shown(path)} is an HDF5 file, but not an evoplay checkpoint.")


def _has(file: h5py.File, part: str) -> bool:
    return file.attrs["format_version"] >= 3 or part not in NEW_IN_FORMAT_3


def _parts(file: h5py.File, groups: tuple[str, ...]) -> dict[str, Any]:
    return {
        "can_be_watched": bool(file.attrs["can_be_watched"]),
        **{name: hdf5.read_json(file, name) for name in OF_THE_RUN if _has(file, name)},
        **{name: hdf5.read_json(file["best"], name) for name in OF_THE_CHAMPION},
        **{name: hdf5.read_arrays(file[name]) for name in groups},
    }


def _read(path: Path, file: h5py.File, groups: tuple[str, ...]) -> Run:
    groups = tuple(name for name in groups if _has(file, name))
    parts = (format_1.parts if file.attrs["format_version"] == 1 else _parts)(file, groups)
    encode(parts["config"])  # refuses what is nested too deeply
    networks = {name: from_plain(plain) for name, plain in parts.pop("networks").items()}
    config = Config.parse(parts.pop("config"))
    if not (networks and config.game):
        raise ValueError("it has no network")
    run = Run(
        path=path,
        config=config,
        networks=networks,
        champion=checked(
            f"The champion in {shown(path)}", hdf5.read_array(file["best/genome"]), (gene_count(networks),)
        ),
        generation=int(file.attrs["generation"]),
        seconds=float(file.attrs["seconds"]),
        metrics=tuple(Metric(*each) for each in parts.pop("metrics")),
        code=Code.from_record(parts.pop("code"), path.resolve().parent),
        **parts,
    )
    check_soundness(run)
    return upgraded(run)
