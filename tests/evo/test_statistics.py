import numpy as np
import pytest

from envs.metrics import MOVES, SCORE
from evo.analysis.statistics import (
    mean_interval,
    paired_differences,
    rate_difference_interval,
    rate_interval,
    summarise,
)


@pytest.mark.parametrize(("count", "student"), [(2, 12.706), (3, 4.303), (4, 3.182), (10, 2.262), (1000, 1.962)])
def test_a_symmetric_sample_has_students_interval(count, student):
    values = np.arange(count, dtype=float)
    low, high = mean_interval(values[:, None])
    assert (high - low) / 2 == pytest.approx(student * values.std(ddof=1) / count**0.5, rel=0.01)


def test_winning_every_game_still_leaves_doubt():
    assert rate_interval(np.ones((100, 1))) == pytest.approx([0.963, 1], abs=0.001)
    assert rate_difference_interval(np.zeros((200, 1))) == pytest.approx([-0.0137, 0.0137], abs=0.001)


def test_two_seats_on_one_seed_are_not_two_samples():
    values = np.random.default_rng(0).normal(size=(50, 1))
    assert mean_interval(np.hstack([values, values])) == mean_interval(values)


def test_pairing_removes_what_the_seeds_share():
    shared, own = np.random.default_rng(0).normal(size=(2, 50, 1))
    interval = paired_differences({MOVES: 100 * shared + 1 + own / 100}, {MOVES: 100 * shared})["mean_moves_ci95"]
    assert interval == pytest.approx([1, 1], abs=0.01)


@pytest.mark.parametrize("values", [[97], [97] * 200, [97] * 199 + [12]])
def test_too_little_variation_gives_no_interval(values):
    assert summarise({SCORE: np.array(values, float)[:, None]})["mean_score_ci95"] is None


@pytest.mark.parametrize("games", [20, 200, 1000])
@pytest.mark.parametrize("loss_rate", [0.0008, 0.005, 0.02, 0.1, 0.5])
def test_intervals_cover_the_truth_however_rare_the_losses(games, loss_rate):
    rng = np.random.default_rng(0)
    losses = (rng.random((1000, games, 1)) < loss_rate).astype(float)
    rivals = rng.random(losses.shape) < loss_rate / 4
    scores = 97 - losses * rng.integers(1, 90, losses.shape)
    for interval_of, samples, truth in (
        (rate_interval, 1 - losses, 1 - loss_rate),
        (rate_difference_interval, rivals - losses, -0.75 * loss_rate),
        (mean_interval, scores, 97 - 45 * loss_rate),
    ):
        given = [interval for interval in map(interval_of, samples) if interval]
        misses = sum(not low <= truth <= high for low, high in given)
        assert misses <= 0.1 * max(len(given), 100)
