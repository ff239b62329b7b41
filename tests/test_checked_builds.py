"""Kernels check no bounds, and use the processor's widest vectors. Here they are compiled the other way."""

import json
import os
import subprocess
import sys

import pytest
import short_runs
from support import compiles_crawl

CAREFUL = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CPU_NAME": "generic"}


@pytest.mark.parametrize("game", ["snake", "control", pytest.param("crawl", marks=compiles_crawl)])
def test_with_bounds_checks_and_without_avx_every_game_goes_the_same(game):
    printed = subprocess.check_output([sys.executable, short_runs.__file__, game], env=os.environ | CAREFUL)
    assert json.loads(printed) == short_runs.outcomes(game)
