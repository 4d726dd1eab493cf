"""Seeded simulations: each procedure holds the error rate that it claims, and is not idle."""

import numpy as np
import pytest
from scipy.stats import norm

from fwer_lib.permutation import max_t
from fwer_lib.procedures import reject

# A generous level, so that a few thousand trials measure the rate to about a tenth of itself.
ALPHA = 0.2
M = 20
TRIALS = 3000


def experiments(method, rho, signals):
    """Each trial's decisions on one-sided, equicorrelated tests. The signals come first."""
    covariance = rho + (1 - rho) * np.eye(M)
    means = 3.0 * (np.arange(M) < signals)
    scores = np.random.default_rng(0).multivariate_normal(
        means, covariance, TRIALS, method="cholesky"
    )
    return np.array([reject(p, method, ALPHA) for p in norm.sf(scores)])


def margin(outcomes):
    return 3.5 * np.std(outcomes) / np.sqrt(len(outcomes))


@pytest.mark.parametrize("signals", [0, 10])
@pytest.mark.parametrize(
    ("method", "rho"),
    [(method, rho) for method in ("bonferroni", "sidak", "holm", "hochberg") for rho in (0, 0.6)]
    + [("bonferroni", -0.05), ("holm", -0.05)],
)
def test_fwer(method, rho, signals):
    rejected = experiments(method, rho, signals)
    erred = rejected[:, signals:].any(axis=1)
    assert ALPHA / 5 < erred.mean() <= ALPHA + margin(erred)


def test_sidak_spends_all_of_alpha_on_independent_nulls():
    erred = experiments("sidak", 0, 0).any(axis=1)
    assert erred.mean() == pytest.approx(ALPHA, abs=margin(erred))


@pytest.mark.parametrize("signals", [0, 10])
@pytest.mark.parametrize(
    ("method", "rho"), [("bh", 0), ("bh", 0.6), ("by", 0), ("by", 0.6), ("by", -0.05)]
)
def test_fdr(method, rho, signals):
    rejected = experiments(method, rho, signals)
    false_share = rejected[:, signals:].sum(axis=1) / np.maximum(rejected.sum(axis=1), 1)
    bound = ALPHA * (M - signals) / M
    assert false_share.mean() <= bound + margin(false_share)
    if rho == 0:  # under independence the FDR is known exactly
        exact = bound if method == "bh" else bound / sum(1 / i for i in range(1, M + 1))
        assert false_share.mean() == pytest.approx(exact, abs=margin(false_share))


def test_bh_does_not_control_the_fwer():
    assert experiments("bh", 0, 10)[:, 10:].any(axis=1).mean() > 2 * ALPHA


@pytest.mark.parametrize(("shared", "signals"), [(0, 0), (3, 0), (1, 5)])
def test_max_t_holds_the_fwer_on_skewed_correlated_data(shared, signals):
    rng = np.random.default_rng(0)
    groups = np.repeat([0, 1], [6, 10])
    shift = 4 * np.outer(groups, np.arange(M) < signals)
    erred = []
    for _ in range(1000):
        data = rng.exponential(size=(16, M)) + shared * rng.standard_normal((16, 1)) + shift
        erred.append(max_t(data, groups, permutations=19, rng=rng).pvalue[signals:].min() <= ALPHA)
    # With every feature null the level is exact, however strong the correlation.
    lowest = ALPHA / 5 if signals else ALPHA - margin(erred)
    assert lowest <= np.mean(erred) <= ALPHA + margin(erred)
