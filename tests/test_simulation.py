import numpy as np
import pytest
from scipy import stats

from fwer_lib import simulate_count, simulate_max
from fwer_lib.simulation import simulate_largest

from . import exact

pytestmark = pytest.mark.filterwarnings("error")
UNLIKELY = 1e-3


def scores(m, rho=0, trials=4000):
    rng = np.random.default_rng(0)
    return rho**0.5 * rng.normal(size=(trials, 1)) + (1 - rho) ** 0.5 * rng.normal(size=(trials, m))


@pytest.mark.parametrize("rho", [0, 0.6, 1])
@pytest.mark.parametrize("m", [1, 7, 500])
def test_maximum_matches_brute_force(m, rho):
    ours = simulate_max(m, 4000, rho=rho, rng=1)
    assert stats.ks_2samp(ours, scores(m, rho).max(axis=1)).pvalue > UNLIKELY


@pytest.mark.parametrize("m", [2.5, 1e6, 10**30, 1e300])
def test_maximum_follows_the_exact_law(m):
    chances = [float(exact.fwer(x, m)) for x in simulate_max(m, 2000, rng=2)]
    assert stats.kstest(chances, "uniform").pvalue > UNLIKELY


def test_largest_scores_match_brute_force():
    rng = np.random.default_rng(3)
    ours = np.array([simulate_largest(20, 20, rng=rng) for _ in range(2000)])
    brute = -np.sort(-scores(20))
    assert stats.ks_2samp(ours, brute).pvalue.min() > UNLIKELY / 20


@pytest.mark.parametrize("t", [-1, 0, 2])
def test_count_matches_brute_force(t):
    ours, brute = simulate_count(t, 200, 4000, rng=4), (scores(200) >= t).sum(axis=1)
    assert stats.ks_2samp(ours, brute, method="asymp").pvalue > UNLIKELY


@pytest.mark.parametrize(
    ("t", "m"),
    [(1, 5), (0, 1e7), (0, 1e17), (4.7, 5e12), (5, 1e13), (5, 1e22), (-8, 1e15), (36.9, 1e300)],
)
def test_count_has_the_binomial_mean_and_variance(t, m):
    counts, trials = simulate_count(t, m, 200_000, rng=5), 200_000
    mean, variance = float(m * exact.Q(t)), float(m * exact.Q(t) * exact.Q(-t))
    assert np.array_equal(counts, np.round(counts)) and counts.dtype == float
    assert abs(np.mean(counts - mean)) < 4 * (variance / trials) ** 0.5 + 1e-13 * mean
    assert np.var(counts - counts[0]) == pytest.approx(variance, rel=0.02)


def test_count_is_zero_as_often_as_it_should_be():
    t = float(exact.threshold(1e30, 1.9))
    share = np.mean(simulate_count(t, 10**30, 100_000, rng=6) > 0)
    assert share == pytest.approx(float(exact.fwer(t, 1e30)), abs=0.006)


def test_a_seed_or_a_generator_fixes_the_sample():
    seeded = simulate_max(100, 5, rng=7)
    assert np.array_equal(seeded, simulate_max(100, 5, rng=np.random.default_rng(7)))
    assert not np.array_equal(seeded, simulate_max(100, 5, rng=8))
