"""One contract for every preset, and so for every game."""

import pytest
from support import compiles_crawl

import evo
from evo.config import make_config, presets, read_source
from evo.training.launch import build_task


@pytest.mark.parametrize(
    "preset", [pytest.param(name, marks=[compiles_crawl] * name.startswith("crawl")) for name in presets()]
)
def test_every_presets_task_passes_the_checker_and_measures_moves(preset):
    task = build_task(make_config(read_source(preset), {}))
    evo.check_task(task)
    assert "moves" in task.metrics
