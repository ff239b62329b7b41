"""Whatever a config or a checkpoint holds, reading it gives a result or an `InputError`."""

import json
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import h5py
import numpy as np
from damage import damage, examples
from hypothesis import assume, given
from hypothesis import strategies as st
from support import ROOT

import evo
from evo.cli import reports
from evo.configuring import PRESETS, presets, set_up
from evo.storage import checkpoint, hdf5

RUNS = [ROOT / "tests/fixtures" / f"{name}.h5" for name in ("format-1/snake-genetic", "format-2/snake-cma")]
RUNS += [ROOT / f"tests/fixtures/format-3/{name}.h5" for name in ("changed", "snake-es", "neat")]
RESHAPINGS = [
    lambda array: array[:0],
    lambda array: array[..., 1:],
    lambda array: array[1:],
    lambda array: array[None],
    lambda array: array.sum(),
    lambda array: array * np.nan,
    lambda array: -1.0 * array - 1,
    lambda array: array + 0.5,
    lambda array: array > 0,
    lambda array: array.astype("S3"),
]


@cache
def in_full(preset):
    tables = set_up(preset, {}).config.tables()
    return json.dumps(tables, default=list)


@examples(300)
@given(st.sampled_from(list(presets())), st.data())
def test_any_value_of_any_setting(preset, data):
    tables = json.loads(in_full(preset))
    intact = json.loads(in_full(preset))
    damage(data, tables)
    overrides = {}
    for name, table in tables.items():
        if isinstance(table, dict) and isinstance(intact[name], dict):
            overrides |= {f"{name}.{key}": value for key, value in table.items() if value != intact[name].get(key)}
        elif table != intact[name]:
            overrides[name] = table
    with suppress(evo.InputError):
        assert set_up(preset, overrides).play.networks


@examples(200)
@given(st.sampled_from(list(presets())), st.data())
def test_any_edit_of_a_config_file(preset, data):
    text = (PRESETS / f"{preset}.toml").read_bytes()
    start = data.draw(st.integers(text.index(b"\n"), len(text)))
    typed = data.draw(st.binary(max_size=2) | st.text('[]{}=.,"#-e019\n', max_size=4).map(str.encode))
    Path("edited.toml").write_bytes(text[:start] + typed + text[start + data.draw(st.integers(0, 12)) :])
    with suppress(evo.InputError):
        assert set_up("edited.toml", {}).play.networks


def use(path):
    """All that a user does with a checkpoint. Any step may refuse it."""
    for step in (
        lambda: list(reports.inspection(evo.load_run(path).summary())),
        lambda: evo.load_run(path).write_csv("history.csv"),
        lambda: evo.load_run(path).at(1),
        lambda: evo.load_agent(path),
        lambda: evo.resume(path, generations=evo.load_run(path).generation + 1, workers=1, progress=False),
    ):
        with suppress(evo.InputError):
            step()


@examples(100)
@given(st.sampled_from(RUNS), st.data())
def test_any_value_in_a_checkpoints_attributes(run, data):
    with h5py.File(shutil.copy(run, "run.h5"), "r+") as file:
        group, names = data.draw(st.sampled_from([("/", checkpoint.OF_THE_RUN), ("best", checkpoint.OF_THE_CHAMPION)]))
        attributes = {name: hdf5.read_json(file[group], name) for name in names if name in file[group].attrs}
        for name in attributes:
            del file[group].attrs[name]
        damage(data, attributes)
        hdf5.write_json(file[group], **attributes)
    use("run.h5")


@examples(100)
@given(st.sampled_from(RUNS), st.none() | st.sampled_from(RESHAPINGS), st.data())
def test_any_shape_of_a_checkpoints_arrays(run, reshaping, data):
    with h5py.File(shutil.copy(run, "run.h5"), "r+") as file:
        group = file[data.draw(st.sampled_from([name for name in checkpoint.GROUPS if file.get(name)]))]
        assume(len(group))
        name = data.draw(st.sampled_from(list(group)))
        array = np.atleast_1d(group.pop(name)[...])
        if reshaping:
            group[name] = reshaping(array)
    use("run.h5")
