"""Every player and every released preset does what it did when tests/golden was recorded."""

import golden
import pytest
from support import compiles_crawl


@pytest.mark.parametrize(
    "player", [pytest.param(name, marks=[compiles_crawl] * ("crawl" in name)) for name in golden.PLAYERS]
)
def test_a_player_plays_as_it_did(player):
    assert golden.behaviour(player) == golden.recorded("players")[player]


@pytest.mark.parametrize(
    ("preset", "algorithm"), [pytest.param(*run, marks=[compiles_crawl] * ("crawl" in run[0])) for run in golden.runs()]
)
def test_a_released_preset_trains_as_it_did(preset, algorithm):
    recorded = golden.recorded("runs")
    if algorithm == "own" and golden.uses_cma(preset) and golden.linear_algebra() != recorded["linear algebra"]:
        pytest.skip("this processor's linear algebra rounds otherwise, so CMA-ES takes another path")
    history, expected = golden.history(preset, algorithm), recorded[f"{preset} {algorithm}"]
    assert {name: history[name] for name in expected} == expected
