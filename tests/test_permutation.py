"""`max_t` against SciPy's t-test and full enumeration."""

import tracemalloc
from itertools import combinations, count

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import ttest_ind

from fwer_lib import permutation
from fwer_lib.permutation import max_t

# SciPy warns about a group of equal values; any other warning is a failure.
pytestmark = pytest.mark.filterwarnings("error", "ignore:Precision loss")

GROUPS = np.repeat([0, 1], 4)
# Multiples of 1/64, so that adding a large offset loses nothing.
DATA = np.random.default_rng(0).integers(-128, 128, (8, 5)) / 64 + np.outer(GROUPS, range(5))


def enumerated_maxima(data, size):
    labellings = [np.isin(range(len(data)), rows) for rows in combinations(range(len(data)), size)]
    a, b = np.array([data[k] for k in labellings]), np.array([data[~k] for k in labellings])
    return np.abs(ttest_ind(a, b, axis=1).statistic).max(axis=1)


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("data", [DATA, 100 + DATA.round() / 10], ids=["spread", "tied"])
def test_matches_full_enumeration(data, size):
    t = ttest_ind(data[:size], data[size:]).statistic
    maxima = enumerated_maxima(data, size)
    exact = (maxima[:, None] >= np.abs(t) - 1e-8).mean(axis=0)

    result = max_t(data, np.arange(8) >= size, permutations=50_000, rng=1)

    assert_allclose(result.statistic, t, atol=1e-10)
    assert np.all(np.abs(result.pvalue - exact) <= 4 * np.sqrt(exact * (1 - exact) / 50_000))
    distance = np.abs(result.maxima[:3000, None] / maxima - 1)
    assert distance.min(axis=1).max() < 1e-7  # each maximum belongs to some labelling
    assert distance.min(axis=0).max() < 1e-7  # and each labelling turns up


def test_random_tables_match_scipy_and_their_own_maxima():
    rng = np.random.default_rng(2)
    for _ in range(40):
        groups = rng.permutation(np.repeat(["b", "a"], rng.integers(2, 9, 2)))
        data = rng.standard_normal((len(groups), rng.integers(1, 9)))
        t, p, maxima = max_t(data, groups, permutations=99, rng=rng)
        assert_allclose(t, ttest_ind(data[groups == "a"], data[groups == "b"]).statistic)
        assert maxima.shape == (99,)
        assert_array_equal(p, [(1 + np.sum(maxima >= abs(value))) / 100 for value in t])


def test_p_is_never_zero():
    groups = np.repeat([0, 1], 20)
    data = np.random.default_rng(3).standard_normal((40, 1)) + 50 * groups[:, None]
    assert max_t(data, groups, permutations=99, rng=0).pvalue[0] == 0.01


def test_equal_means_give_p_of_one():
    assert max_t([[0.1], [0.7], [0.3], [0.5]], [0, 0, 1, 1], rng=0).pvalue[0] == 1


@pytest.mark.parametrize("constant", [0, 0.1, 1e300])
def test_a_constant_feature_does_not_spoil_the_others(constant):
    alone = max_t(DATA, GROUPS, rng=0)
    result = max_t(np.insert(DATA, 2, constant, axis=1), GROUPS, rng=0)
    assert_allclose(result.statistic, np.insert(alone.statistic, 2, np.nan))
    assert_array_equal(result.pvalue, np.insert(alone.pvalue, 2, np.nan))


def test_only_constant_features():
    assert np.isnan(max_t(np.ones((8, 3)), GROUPS, rng=0).pvalue).all()


@pytest.mark.parametrize(("offset", "unit"), [(1e13, 1), (0, 1e200), (0, 1e-200)])
def test_offset_and_unit_change_nothing(offset, unit):
    expected, result = max_t(DATA, GROUPS, rng=0), max_t(offset + unit * DATA, GROUPS, rng=0)
    assert_allclose(result.statistic, expected.statistic, rtol=1e-12)
    assert_array_equal(result.pvalue, expected.pvalue)


@pytest.mark.parametrize(("size", "exact"), [(3, 1 / 56), (4, 2 / 70)])
def test_separated_features(size, exact):
    second = np.arange(8) >= size
    nearly = second + 1e-9 * DATA[:, 0]
    data = np.column_stack([np.where(second, 0.7, 0.1), np.where(second, 0.1, 1e9), nearly])
    result = max_t(data, second, permutations=50_000, rng=0)
    t = ttest_ind(nearly[:size], nearly[size:]).statistic
    assert_allclose(result.statistic, [-np.inf, np.inf, t], rtol=1e-5)
    assert_allclose(result.pvalue, exact, rtol=0.12)
    assert not np.isnan(result.maxima).any()


def test_the_seed_decides_the_result_and_the_batch_size_does_not(monkeypatch):
    expected = max_t(DATA, GROUPS, permutations=99, rng=5).maxima
    monkeypatch.setattr(permutation, "_BATCH_CELLS", 1)
    same = max_t(DATA, GROUPS, permutations=99, rng=np.random.default_rng(5))
    assert_allclose(same.maxima, expected)
    assert not np.allclose(max_t(DATA, GROUPS, permutations=99, rng=6).maxima, expected)


def test_pandas_is_read_by_position():
    groups = pd.Series(["None"] * 4 + ["drug"] * 4, index=range(8, 0, -1), dtype="category")
    result = max_t(pd.DataFrame(DATA, dtype="Float64"), groups, rng=0)
    assert_array_equal(result.pvalue, max_t(DATA, GROUPS, rng=0).pvalue)


def test_memory_grows_only_by_the_maxima():
    data = np.random.default_rng(4).standard_normal((8, 2000))
    peaks = []
    for permutations in 3000, 30_000:
        tracemalloc.start()
        max_t(data, GROUPS, permutations=permutations, rng=0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 1e6  # keeping every t would add 432 MB


@pytest.mark.parametrize(("tick", "long_run"), [(0.2, False), (1, True)])
def test_progress_shows_only_on_a_long_run(monkeypatch, capsys, tick, long_run):
    monkeypatch.setattr(permutation, "monotonic", count(0, tick).__next__)
    monkeypatch.setattr(permutation, "_BATCH_CELLS", 1)
    max_t(DATA, GROUPS, permutations=99, rng=0)
    out, err = capsys.readouterr()
    assert out == ""
    if long_run:
        assert "48 of 99" in err
        assert err.endswith("99 of 99 permutations done\n")
    else:
        assert err == ""


@pytest.mark.parametrize(
    ("data", "groups", "message"),
    [
        ([[1], [2], [np.nan], [4]], [0, 0, 1, 1], "missing value at row 2, column 0"),
        (pd.DataFrame([1, pd.NA, 3, 4]), [0, 0, 1, 1], "missing value at row 1, column 0"),
        ([[1], [2], [3], [np.inf]], [0, 0, 1, 1], "infinite value at row 3, column 0"),
        ([["high"]] * 4, [0, 0, 1, 1], "data must be an array of numbers"),
        (DATA[:, 0], GROUPS, "samples × features"),
        (DATA.T, GROUPS, "one label for each of the 5 rows"),
        (DATA, [0] * 8, "exactly two groups, got 1"),
        (DATA, [0, 0, 0, 1, 1, 1, 2, 2], "exactly two groups, got 3"),
        (DATA, ["a"] * 7 + ["b"], "group 'b' has only one sample"),
        (DATA, ["a"] * 4 + [1] * 4, "labels of one kind"),
        *[
            (DATA, ["a"] * 4 + [gap] * 4, "missing label at position 4")
            for gap in (np.nan, None, pd.NA)
        ],
    ],
)
def test_bad_input(data, groups, message):
    with pytest.raises(ValueError, match=message):
        max_t(data, groups)


@pytest.mark.parametrize("permutations", [0, 2.5, 10**7 + 1])
def test_bad_permutations(permutations):
    with pytest.raises(ValueError, match="permutations must be a whole number"):
        max_t(DATA, GROUPS, permutations=permutations)
