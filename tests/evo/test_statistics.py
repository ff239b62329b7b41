import numpy as np
import pytest

from evo.analysis.statistics import mean_interval, paired_differences, rate_interval, summarise


@pytest.mark.parametrize(("count", "student"), [(2, 12.706), (3, 4.303), (4, 3.182), (10, 2.262), (1000, 1.962)])
def test_a_mean_has_students_interval(count, student):
    values = np.arange(count, dtype=float)
    low, high = mean_interval(values[:, None])
    assert (high - low) / 2 == pytest.approx(student * values.std(ddof=1) / count**0.5, rel=0.01)


def test_winning_every_game_still_leaves_doubt():
    assert rate_interval(np.ones((100, 1))) == pytest.approx([0.963, 1], abs=0.001)


def test_two_seats_on_one_seed_are_not_two_samples():
    values = np.random.default_rng(0).normal(size=(50, 1))
    assert mean_interval(np.hstack([values, values])) == mean_interval(values)


def test_pairing_removes_what_the_seeds_share():
    values = np.random.default_rng(0).normal(size=(50, 1))
    assert paired_differences({"moves": values + 1}, {"moves": values})["mean_moves_ci95"] == pytest.approx([1, 1])


def test_one_game_has_no_interval():
    assert summarise({"score": np.ones((1, 1))})["mean_score_ci95"] is None
